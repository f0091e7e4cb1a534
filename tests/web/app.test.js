import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { run } from "../../dist/index.js";
import { SINGLE_FILE } from "../../tools/lib/browser.js";
import { ROOT } from "../../tools/lib/shell.js";
import {
  colouredPixels,
  newPage,
  dragKnob,
  openApp,
  press,
  settled,
  type,
  useBrowser,
} from "./support.js";

useBrowser();

test("the single file opens on a result, and asks for nothing else", async (t) => {
  const page = await newPage(t);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(SINGLE_FILE);
  assert.deepEqual(await settled(page), await run());
  assert.ok((await colouredPixels(page)) > 5000);
  assert.deepEqual(
    requests.filter((url) => !/^(blob|data):/.test(url)),
    [SINGLE_FILE],
  );
  assert.match(await page.locator("footer").innerText(), /false alarms in 10,000 trials[^]*5\.04%/);
});

test("index.html opens by double click after a build", async (t) => {
  const page = await newPage(t);
  await page.goto(pathToFileURL(`${ROOT}/index.html`).href);
  assert.equal((await settled(page)).trials, 10_000);
});

test("sliders move through round values, and the link follows and restores them", async (t) => {
  const page = await openApp(t);
  for (const name of ["Sample size N", "Trials T", "True spread σ", "Level α"]) {
    await page.getByRole("slider", { name }).press("ArrowRight");
  }
  const result = await settled(page);
  await page.waitForURL(/#model=normal-variance&n=120&trials=12000&sigma=1\.02&alpha=0\.06/);
  assert.match(await page.locator("footer").innerText(), /power in 12,000 trials/);
  await page.reload();
  assert.deepEqual(await settled(page), result);
});

test("a link is read after ? and #, and again when it changes", async (t) => {
  const page = await openApp(t, "?n=7&trials=5&utm_source=mail#trials=1e+3");
  const { n, trials } = (await settled(page)).settings;
  assert.deepEqual([n, trials, await page.getByRole("alert").count()], [7, 1000, 0]);
  await page.evaluate(() => (location.hash = "scene=evidence"));
  await page.getByRole("slider", { name: "Prior" }).waitFor();
  assert.ok((await settled(page)).kl01 > 0);
});

test("a dragged truth snaps to H₀", async (t) => {
  const page = await openApp(t, "#sigma=2");
  const slider = page.getByRole("slider", { name: "True spread" });
  const { width, height } = await slider.boundingBox();
  await slider.click({ position: { x: width / 2 + 3, y: height / 2 } });
  assert.equal((await settled(page)).settings.sigma, 1);
  assert.ok(await page.getByText("H₀ is true: σ = σ₀").isVisible());
});

test("the buttons add, clear, play and redraw trials", async (t) => {
  const page = await openApp(t);
  for (const name of ["Clear", "+100", "+1"]) await press(page, name);
  assert.deepEqual(await settled(page), await run({ trials: 101 }));
  await press(page, "Play");
  await page.waitForFunction(() => document.querySelector("likelihood-lab").result.trials > 120);
  await press(page, "Pause");
  const paused = await settled(page);
  await press(page, "New sample");
  const redrawn = await settled(page);
  assert.equal(redrawn.trials, paused.trials);
  assert.notEqual(redrawn.mean, paused.mean);
});

test("Play, the buttons and the knob move the cursor along the same walks", async (t) => {
  const page = await openApp(t, "#scene=evidence");
  const { path } = await settled(page);
  const cursor = async () => (await settled(page)).neymanPearson.n;
  for (const name of ["Rewind", "+10", "+1"]) await press(page, name);
  assert.equal(await cursor(), 11);
  await press(page, "Play");
  await page.waitForFunction(
    () => document.querySelector("likelihood-lab").result.settings.cursor > 20,
  );
  await press(page, "Pause");
  const paused = await cursor();
  await dragKnob(page, "cursor", -60, 0);
  assert.ok((await cursor()) < paused);
  assert.deepEqual((await settled(page)).path, path);
});

test("barriers are dragged up and down, in whichever way they are set", async (t) => {
  const page = await openApp(t, "#scene=sprt");
  await dragKnob(page, "b", 0, -25);
  const { settings } = await settled(page);
  assert.ok(settings.b > 30 && settings.a === 0.05);
  await page.getByLabel("Set from").selectOption("errors");
  assert.equal(await page.locator("input[name=b]").count(), 0);
  await settled(page);
  await dragKnob(page, "a", 0, 25);
  const after = (await settled(page)).settings;
  assert.ok(after.beta < 0.04 && after.barriers === "errors");
});

test("a point of the half-plane is dragged in both directions at once", async (t) => {
  const page = await openApp(t, "#scene=divergence&model=normal-mean-unknown-sigma");
  await dragKnob(page, "mu1", -80, 40);
  const { mu0, mu1, sigma1 } = (await settled(page)).settings;
  assert.ok(mu0 === 0 && mu1 < 2.5 && sigma1 < 1.4);
});

test("workers that are deep in an unwanted walk are replaced", async (t) => {
  const page = await openApp(t, "#scene=peeking&trials=1e6");
  const replaced = page.waitForEvent("worker");
  await type(page, "n", "1e7");
  await page.getByRole("button", { name: "Stop" }).waitFor();
  await type(page, "n", "50");
  await replaced;
  assert.deepEqual(await settled(page), await run({ scene: "peeking", trials: 1e6, n: 50 }));
});

test("views show the same trials differently", async (t) => {
  const page = await openApp(t);
  const pictures = new Set();
  for (const name of ["QQ plot", "p-values", "Histogram"]) {
    await page.getByRole("radio", { name }).check();
    assert.equal((await settled(page)).rejections, (await run()).rejections);
    pictures.add(await page.locator("canvas").evaluate((canvas) => canvas.toDataURL()));
  }
  assert.equal(pictures.size, 3);
});

test("hovering reads off a bar and the curves", async (t) => {
  const page = await openApp(t);
  await page.locator("canvas").hover({ position: { x: 130, y: 400 } });
  assert.match(
    await page.locator(".reading").innerText(),
    /^at 1\.\d+\ntrials: [\d,]+ between .*\nχ²\(1\): 0\.\d+\nexact at N = 100: 0\.\d+$/,
  );
});

test("bad input gets a notice, stays in its box, and leaves the last good result", async (t) => {
  const page = await openApp(t, "#n=7");
  for (const [name, text] of [
    ["n", "0"],
    ["sigma", "-1"],
    ["trials", "<b>many</b>"],
  ]) {
    await type(page, name, text);
    assert.match(
      await page.getByRole("alert").innerText(),
      new RegExp(`^${name} .* must be .*“${text}”`),
    );
    assert.equal(await page.locator(`input[name=${name}]`).inputValue(), text);
    assert.deepEqual(await settled(page), await run({ n: 7 }));
  }
  await type(page, "n", "8");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a bad link gets a notice, and keeps what is good in it", async (t) => {
  const page = await openApp(t, "#n=5&sigam=2&alpha=9&theme=blue&%zz");
  assert.match(
    await page.getByRole("alert").innerText(),
    /alpha .* must be[^]*Did you mean sigma[^]*theme must be/,
  );
  assert.deepEqual(await settled(page), await run({ n: 5 }));
  assert.ok((await colouredPixels(page)) > 5000);
});

test("a long run draws as it goes, and Stop leaves a repeatable result", async (t) => {
  const page = await openApp(t, "#n=1000");
  await type(page, "trials", "1e8");
  await page.getByRole("progressbar").waitFor();
  const partial = await page
    .locator("likelihood-lab")
    .evaluate((lab) => [lab.dataset.state, lab.result.trials > 1e4]);
  assert.deepEqual(partial, ["running", true]);
  await press(page, "Stop");
  const stopped = await settled(page);
  assert.ok(stopped.trials < 1e8);
  assert.deepEqual(stopped, await run({ n: 1000, trials: stopped.trials }));
});

test("a newer setting supersedes a running one, with no stale trials", async (t) => {
  const page = await openApp(t, "#n=1000");
  await type(page, "trials", "1e8");
  await page.getByRole("progressbar").waitFor();
  await page.evaluate(() => (location.hash = "n=50&sigma=2&trials=4e5"));
  assert.deepEqual(await settled(page), await run({ n: 50, sigma: 2, trials: 4e5 }));
});

test("every scene fits a slide in large type, and a phone without sideways scrolling", async (t) => {
  const page = await openApp(t);
  const overflow = (lab) =>
    [lab, ...lab.shadowRoot.querySelectorAll(".stage, .panel, header, footer, .formulas")].map(
      (part) => [part.scrollWidth - part.clientWidth, part.scrollHeight - part.clientHeight],
    );
  const smallestType = (lab) =>
    Math.min(
      ...[...lab.shadowRoot.querySelectorAll("*")].map((part) =>
        parseFloat(getComputedStyle(part).fontSize),
      ),
    );
  for (const tab of await page.locator("nav input").all()) {
    await page.setViewportSize({ width: 1280, height: 720 });
    await tab.check();
    await settled(page);
    assert.ok(
      (await page.locator("likelihood-lab").evaluate(overflow))
        .flat()
        .every((pixels) => pixels <= 3),
    );
    assert.ok((await page.locator("likelihood-lab").evaluate(smallestType)) >= 15);
    await page.setViewportSize({ width: 360, height: 740 });
    await page.waitForFunction(
      () => document.querySelector("likelihood-lab").shadowRoot.querySelector("canvas").width < 360,
    );
    const parts = await page.locator("likelihood-lab").evaluate(overflow);
    assert.deepEqual(
      parts.filter(([across]) => across > 0),
      [],
    );
  }
});

test("a broken condition is named, and a repaired threshold changes the false alarms", async (t) => {
  const page = await openApp(t, "#model=uniform");
  assert.match(await page.locator("header").innerText(), /range of the data/);
  assert.match(await page.locator("footer").innerText(), /14\.65%/);
  await page.getByRole("combobox", { name: "Threshold" }).selectOption("exact");
  await settled(page);
  assert.match(await page.locator("footer").innerText(), /5\.00%[^]*promised by the exact law/);
});

test("every knob of the threshold and power scenes moves its setting", async (t) => {
  for (const [link, knob, setting, isRight] of [
    ["scene=threshold", 0, "alpha", (alpha) => alpha < 0.02],
    ["scene=threshold", 1, "alpha", (alpha) => alpha > 0.1],
    ["scene=threshold", 2, "alpha", (alpha) => alpha > 0.2],
    ["scene=power", 0, "sigma", (sigma) => sigma > 1.03],
    ["scene=power&view=n", 0, "n", (n) => n > 130],
  ]) {
    const page = await openApp(t, `#${link}`);
    const { x, y, width, height } = await page.locator(".knob").nth(knob).boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 40, y, { steps: 2 });
    await page.mouse.up();
    const { settings } = await settled(page);
    assert.ok(isRight(settings[setting]), `${link}: ${settings[setting]}`);
  }
});

test("a run that would take hours says so, and stops at once", async (t) => {
  const page = await openApp(t);
  await page.evaluate(() => (location.hash = "model=cauchy&n=1e5&trials=1e8"));
  await page.getByText(/\d+ h to go/).waitFor();
  await press(page, "Stop");
  const { trials, settings } = await settled(page);
  assert.ok(trials === settings.trials && trials < 1e5);
});

test("any text as a link or an attribute gives a result, and never an error", async (t) => {
  const names = "scene model n sigma data theme controls lesson step answer home start nope";
  const pieces = ["", "1", "-", "e9", "%", "%E0", "&", "=", "<b>", "data", "wilks", "none", "😀"];
  let state = 7;
  const any = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
  const pair = () => [any(names.split(" ")), any(pieces) + any([...pieces, "", "", "", ""])];
  const page = await openApp(t);
  for (let round = 0; round < 120; round++) {
    const pairs = [pair(), pair(), pair()];
    const words = await page.evaluate(
      async ([given, isLink]) => {
        const lab = document.querySelector("likelihood-lab");
        const shown = new Promise((resolve) => addEventListener("result", resolve, { once: true }));
        if (isLink) location.hash = given.map((both) => both.join("=")).join("&");
        else for (const [name, text] of [["seed", "1"], ...given]) lab.setAttribute(name, text);
        await shown;
        return lab.shadowRoot.textContent;
      },
      [pairs, round % 2 === 0],
    );
    assert.doesNotMatch(words, /went wrong|has stopped|NaN|undefined/, JSON.stringify(pairs));
  }
});

test("on a phone, the first slider and the chart are on screen together", async (t) => {
  const page = await openApp(t, "", { viewport: { width: 390, height: 844 } });
  const [chart, slider] = await Promise.all(
    ["canvas", "#n"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(chart.y + 300 < slider.y && slider.y + slider.height < 844);
  await page.emulateMedia({ media: "print" });
  const [footer, panel] = await Promise.all(
    ["footer", ".panel"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(footer.y + footer.height <= panel.y, "in print, the controls cover nothing");
});

test("the key explains the symbols of the scene on show", async (t) => {
  const page = await openApp(t, "#scene=divergence");
  await page.keyboard.press("?");
  assert.match(await page.getByRole("dialog").innerText(), /I\s+The Fisher information/);
});
