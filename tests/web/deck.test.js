import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { run } from "../../dist/index.js";
import { ROOT } from "../../tools/lib/shell.js";
import {
  nextFrame,
  colouredPixels,
  needs,
  newPage,
  openHost,
  serve,
  settled,
  type,
  useBrowser,
} from "./support.js";

useBrowser();

const DECK = pathToFileURL(`${ROOT}/examples/reveal.html`).href;
const FIRST = "likelihood-lab[n]";
const slide = (page) => page.evaluate(() => window.Reveal.getIndices().h);
const reaches = (page, index) =>
  page.waitForFunction((h) => window.Reveal.getIndices().h === h, index);

async function openDeck(t, index, options = {}, address = DECK) {
  const page = await newPage(t, options);
  await page.goto(`${address}#/${index}`);
  await page.waitForSelector(".reveal.ready");
  return page;
}

async function frameOf(page) {
  const frame = await (await page.waitForSelector("section.present iframe[src]")).contentFrame();
  await settled(frame);
  return frame;
}

test("in reveal.js only a control reached by keyboard keeps its keys, and the clicker still turns the slide", async (t) => {
  const page = await openDeck(t, 1);
  const lab = page.locator(FIRST);
  await lab.getByRole("slider", { name: "Sample size" }).click();
  const clicked = (await settled(page, FIRST)).settings.n;
  await lab.locator("#n:not(:focus)").waitFor();
  await page.keyboard.press("ArrowRight");
  await reaches(page, 2);
  await page.keyboard.press("ArrowLeft");
  await reaches(page, 1);
  await lab.getByRole("slider", { name: "Sample size" }).press("ArrowRight");
  await lab.locator("input[name=sigma]").fill("");
  await page.keyboard.type("0.5\n");
  await lab.getByRole("slider", { name: "Sample size" }).focus();
  const before = await settled(page, FIRST);
  assert.ok(before.settings.n > clicked && before.settings.sigma === 0.5);
  assert.deepEqual(
    [await slide(page), await page.evaluate(() => window.Reveal.isPaused())],
    [1, false],
  );
  await page.keyboard.press("PageDown");
  await reaches(page, 2);
  assert.deepEqual(await settled(page, FIRST), before);
});

test("the clicker works after an iframe is touched, and never drives a lesson", async (t) => {
  const page = await openDeck(t, 2);
  const frame = await frameOf(page);
  assert.ok(
    await frame.locator("canvas").evaluate((canvas) => canvas.width >= 2 * canvas.clientWidth),
  );
  await frame.getByRole("slider", { name: "Upper bound" }).click();
  const touched = await settled(frame);
  assert.notEqual(touched.settings.b, 20);
  await page.waitForFunction(() => document.activeElement.tagName !== "IFRAME");
  await frame.locator("input[name=a]").focus();
  await page.keyboard.press("PageDown");
  await reaches(page, 3);

  await page.getByRole("button", { name: "Next", exact: true }).click();
  await page.keyboard.press("PageDown");
  await reaches(page, 4);
  assert.match(await page.locator("[lesson] .place").textContent(), /2 of 5/);
});

test("a sandboxed frame gives the keyboard back too", async (t) => {
  const page = await openHost(
    t,
    `<iframe sandbox="allow-scripts" src="dist/likelihood-lab.html" width="1100" height="620"></iframe>
    <script>addEventListener("keydown", (event) => (document.title = event.key))</script>`,
  );
  const frame = await (await page.$("iframe")).contentFrame();
  await frame.getByRole("slider", { name: "Sample size" }).click({ position: { x: 30, y: 10 } });
  const touched = await settled(frame);
  await page.waitForFunction(() => document.activeElement.tagName !== "IFRAME");
  await page.keyboard.press("PageDown");
  assert.deepEqual([await page.title(), await settled(frame)], ["PageDown", touched]);
});

test("a hidden slide does no work until it is shown, and is then sharp", async (t) => {
  const page = await openDeck(t, 0, { viewport: { width: 1920, height: 1080 } });
  const lab = page.locator(FIRST);
  // Workers serve jobs in turn, so a widget that was working would get on during this run.
  const trials = async () => {
    await page.evaluate(() => LikelihoodLab.run({ trials: 2e6 }));
    await nextFrame(page);
    return lab.evaluate((element) => element.result.trials);
  };
  await settled(page, FIRST);
  await lab.evaluate((element) => {
    element.setAttribute("n", "1000");
    element.setAttribute("trials", "1e8");
  });
  assert.equal(await trials(), 0);
  await page.keyboard.press("PageDown");
  await page.waitForFunction((first) => document.querySelector(first).result.trials > 0, FIRST);
  assert.ok(
    await lab.locator("canvas").evaluate((canvas) => canvas.width > 1.35 * canvas.clientWidth),
  );
  await page.keyboard.press("PageUp");
  await page.waitForFunction(
    (first) =>
      !document
        .querySelector(first)
        .checkVisibility({ opacityProperty: true, visibilityProperty: true }),
    FIRST,
  );
  // It goes on until it has noticed, and never ends if it does not.
  for (let last, now; (now = await trials()) !== last; last = now) assert.ok(now < 1e7);
});

test(
  "printing shows finished charts, even of slides never visited",
  needs("pdftotext"),
  async (t) => {
    const text = async (page) =>
      execFileSync("pdftotext", ["-", "-"], {
        input: await page.pdf({ preferCSSPageSize: true }),
        encoding: "utf8",
      }).replace(/[ \n]+/g, " ");
    const deck = await openDeck(t, 0, {}, `${DECK}?print-pdf`);
    await settled(deck, "[lesson]");
    const printed = await text(deck);
    assert.match(printed, /false alarms in 100,000 trials.*Peeking at the data/);
    assert.equal(printed.match(/\f/g).length, 5);

    const lesson = await openHost(t, `<likelihood-lab lesson="power"></likelihood-lab>`);
    await settled(lesson);
    assert.match(await text(lesson), /^(?!.*predict).*Only 35% of the time.*35\.26%/);
    assert.ok((await colouredPixels(deck.locator(FIRST))) > 5000);

    const page = await openHost(
      t,
      `<style>@media screen { div { opacity: 0 } }</style><div><likelihood-lab trials="1e6"></likelihood-lab></div>`,
    );
    await page.waitForFunction(() => document.querySelector("likelihood-lab").result?.trials === 0);
    assert.match(await text(page), /false alarms in 1,000,000 trials/);
  },
);

test("a change in speaker view reaches the audience, as an element and as an iframe", async (t) => {
  for (const address of [DECK, `${await serve(t)}examples/reveal.html`]) {
    const page = await openDeck(t, 1, {}, address);
    const opening = page.waitForEvent("popup");
    await page.keyboard.press("s");
    const notes = await opening;
    const copy = await (await notes.waitForSelector("#current-slide iframe")).contentFrame();
    await settled(copy, FIRST);
    await type(copy.locator(FIRST), "n", "17");
    await page.waitForFunction(
      (first) => document.querySelector(first).result.settings.n === 17,
      FIRST,
    );
    assert.deepEqual(await settled(page, FIRST), await run({ n: 17, trials: 1e5 }));

    await type(page.locator(FIRST), "n", "18");
    await copy.waitForFunction(
      (first) => document.querySelector(first).result.settings.n === 18,
      FIRST,
    );

    await page.evaluate(() => window.Reveal.next());
    const [audience, speaker] = [await frameOf(page), await frameOf(copy)];
    await type(speaker, "b", "55");
    await audience.waitForFunction(
      () => document.querySelector("likelihood-lab").result.settings.b === 55,
    );
    await notes.close();
    await page.close();
  }
});

test("twenty widgets share one pool", async (t) => {
  const page = await openHost(
    t,
    `<likelihood-lab n="3" trials="1e6" controls="none"></likelihood-lab>`.repeat(20),
  );
  await page.waitForFunction(() => document.querySelectorAll("[data-state=done]").length === 20);
  assert.ok(page.workers().length <= (await page.evaluate(() => navigator.hardwareConcurrency)));
});

test("the Quarto and Marp examples hold elements that run", async (t) => {
  const sources = await Promise.all(
    ["quarto.qmd", "marp.md"].map((name) => readFile(`${ROOT}/examples/${name}`, "utf8")),
  );
  const elements = sources.join("").match(/<likelihood-lab .*<\/likelihood-lab>/g);
  const page = await openHost(t, elements.join(""));
  await page.waitForFunction(() => document.querySelectorAll("[data-state=done]").length === 4);
  assert.equal(await page.getByRole("alert").count(), 0);
});
