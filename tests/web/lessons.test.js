import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { run } from "../../dist/index.js";
import { ROOT } from "../../tools/lib/shell.js";
import { CLAIMS } from "./lesson-claims.js";
import {
  newPage,
  nextFrame,
  openApp,
  openHost,
  press,
  settled,
  type,
  useBrowser,
} from "./support.js";

useBrowser();

/** A number in prose, but not the 2 of 2 log Λ, nor the name of the +1 button. */
const NUMERAL = /(?<![+\d.])\d+(\.\d+)?%?(?! log Λ)/g;

function rounds(value, numeral) {
  const decimals = numeral.split(".")[1]?.replace("%", "").length ?? 0;
  return (
    (numeral.endsWith("%") ? 100 * value : value).toFixed(decimals) === numeral.replace("%", "")
  );
}

test("every lesson has its claims", async (t) => {
  const page = await openApp(t, "#lesson=none");
  assert.match(
    await page.getByRole("alert").innerText(),
    new RegExp(`one of ${Object.keys(CLAIMS).join(", ")}, not`),
  );
});

for (const [name, claims] of Object.entries(CLAIMS)) {
  test(`the lesson ${name} states only what its runs show`, async (t) => {
    const page = await openApp(t, `#lesson=${name}`);
    const heights = new Set();
    for (const [index, claim] of claims.entries()) {
      assert.match(
        await page.locator(".place").innerText(),
        new RegExp(`${index + 1} of ${claims.length}$`),
      );
      const before = await settled(page);
      const asks = await page.getByRole("button", { name: "Reveal" }).isVisible();
      assert.equal(await page.locator(".guide strong").innerText(), "");
      if (asks) await page.keyboard.press("PageDown");
      const [after, text] = [await settled(page), await page.locator(".guide p + p").innerText()];
      const { numbers = [], holds = true } = await claim(after, before);
      const stated = text.match(NUMERAL) ?? [];
      assert.equal(stated.length, numbers.length, text);
      stated.forEach((numeral, at) =>
        assert.ok(rounds(numbers[at], numeral), `${numbers[at]} is not ${numeral} in: ${text}`),
      );
      assert.ok(holds, text);
      assert.equal(await page.getByRole("alert").count(), 0);
      assert.ok((await page.locator(".panel .field").count()) > 0);
      heights.add((await page.locator(".guide").boundingBox()).height);
      await page.keyboard.press("PageDown");
    }
    assert.equal(heights.size, 1, "a longer step would make the chart jump");
  });
}

test("a prediction hides the picture, and going back hides it again", async (t) => {
  const page = await openApp(t, "#lesson=breaking-wilks&step=2");
  const shows = async () => [
    await page.locator("canvas").isVisible(),
    await page.locator("footer").isVisible(),
  ];
  assert.deepEqual(await shows(), [false, false]);
  assert.equal(await page.locator("[inert] #n").count(), 1);
  await press(page, "Reveal");
  await type(page, "n", "7");
  await page.waitForURL(/n=7.*answer=shown/);
  await page.reload();
  assert.equal((await settled(page)).settings.n, 7);
  assert.deepEqual(await shows(), [true, true]);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await shows(), [false, false]);
  await page.keyboard.press("PageUp");
  await page.waitForURL(/lesson=breaking-wilks&step=1/);
  await page.reload();
  assert.equal((await settled(page)).settings.model, "cauchy");
  await press(page, "Leave the lesson");
  await page.getByRole("radio", { name: "Power" }).waitFor();
});

test("a lecturer's own lesson runs from the page's HTML", async (t) => {
  const page = await newPage(t);
  await page.goto(pathToFileURL(`${ROOT}/examples/lesson.html`).href);
  for (const name of ["Next", "Reveal"]) await press(page, name);
  assert.deepEqual(await settled(page), await run({ model: "bernoulli", n: 9 }));

  const host = await openHost(
    t,
    `<likelihood-lab lesson="mine" seed="4"></likelihood-lab>
    <template data-lesson="mine"><li data-settings="n=7">One &lt;b&gt;</li><li data-settings="nn=8">Two</li></template>`,
  );
  assert.deepEqual(await settled(host), await run({ n: 7, seed: 4 }));
  assert.match(await host.locator(".guide").innerText(), /One <b>/);
  await host.locator("likelihood-lab").evaluate((lab) => lab.setAttribute("step", "2"));
  assert.match(await host.getByRole("alert").innerText(), /no setting “nn”/);
});

test("steps build on the element's settings, and their markup hides nothing", async (t) => {
  const page = await openHost(
    t,
    `<likelihood-lab scene="data" model="normal-mean" data="1 2 3"><ol data-lesson>
    <li data-settings="mu0=1">10<sup>6</sup><ul><li>a</li></ul><div><b data-answer>secret</b></div></li>
    <li data-settings="mu0=2">Two</li></ol></likelihood-lab>`,
  );
  assert.match(await page.locator(".guide").innerText(), /1 of 2\s+10\^6 a\s+Back/);
  assert.equal(
    (await settled(page)).statistic,
    (await run({ scene: "data", model: "normal-mean", data: "1 2 3", mu0: 1 })).statistic,
  );
  for (const name of ["Reveal", "Next"]) await press(page, name);
  assert.equal((await settled(page)).statistic, 0);
});

test("presenting fills the screen with larger type, and a pin leaves a ghost", async (t) => {
  const page = await openApp(t);
  const look = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const size = () =>
    page.locator(".lab").evaluate((lab) => parseFloat(getComputedStyle(lab).fontSize));
  const usual = await size();
  await page.keyboard.press("f");
  await page.waitForFunction(() => document.fullscreenElement);
  assert.ok((await size()) > 1.1 * usual);
  await page.keyboard.press("p");
  await page.getByRole("slider", { name: "Sample size" }).press("Home");
  await settled(page);
  const haunted = await look();
  await press(page, "Pin");
  await nextFrame(page);
  assert.notEqual(await look(), haunted);
  await page.keyboard.press("d");
  await page.waitForURL(/theme=dark/);
});

test("Reveal goes back to the settings that its answer is about", async (t) => {
  const page = await openApp(t, "#lesson=wald&step=2");
  await type(page, "alpha", "0.008");
  await press(page, "Reveal");
  assert.deepEqual(await settled(page), await run({ scene: "threshold", mu1: 1 }));
});

test("what the class has entered outlasts Reveal and Next, until a step brings other data", async (t) => {
  const page = await openHost(
    t,
    `<likelihood-lab><ol data-lesson>
      <li data-settings="scene=data&model=bernoulli&data=">Toss. <p data-answer>So.</p></li>
      <li data-settings="view=evidence">Again.</li>
      <li data-settings="data=1 0">Others.</li>
    </ol></likelihood-lab>`,
  );
  await page.locator("textarea").fill("H H T H H");
  for (const [name, n] of [
    ["Reveal", 5],
    ["Next", 5],
    ["Next", 2],
  ]) {
    await press(page, name);
    assert.equal((await settled(page)).n, n);
  }
});
