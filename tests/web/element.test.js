import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { run } from "../../dist/index.js";
import { SINGLE_FILE } from "../../tools/lib/browser.js";
import { colouredPixels, newPage, openHost, settled, type, useBrowser } from "./support.js";

useBrowser();

test("the README's embed code shows the listed controls, and leaves the address alone", async (t) => {
  const readme = await readFile(new URL("../../README.md", import.meta.url), "utf8");
  const page = await openHost(t, /<likelihood-lab .*<\/likelihood-lab>/.exec(readme)[0]);
  assert.deepEqual(await settled(page), await run({ n: 5, trials: 1e5 }));
  const names = await page
    .getByRole("slider")
    .evaluateAll((sliders) => sliders.map((slider) => slider.ariaLabel));
  assert.deepEqual(names, ["Sample size N", "Trials T", "True spread σ"]);
  await page.clock.install();
  await type(page, "n", "9");
  await page.clock.runFor(5000);
  assert.equal(new URL(page.url()).hash, "");
});

test("attributes are live, and each new result is announced", async (t) => {
  const page = await openHost(
    t,
    `<likelihood-lab n="5" sigma="2" class="a" data-b id="c" controls="none"></likelihood-lab>`,
  );
  await settled(page);
  const seen = await page.locator("likelihood-lab").evaluate(async (lab) => {
    lab.setAttribute("n", "8");
    lab.removeAttribute("sigma");
    const state = lab.dataset.state;
    const event = await new Promise((resolve) => lab.addEventListener("result", resolve));
    return [state, event.detail === lab.result];
  });
  assert.deepEqual(seen, ["running", true]);
  assert.deepEqual(await settled(page), await run({ n: 8 }));
  assert.deepEqual(
    [await page.getByRole("slider").count(), await page.getByRole("alert").count()],
    [0, 0],
  );
  await page.locator("likelihood-lab").evaluate((lab) => lab.setAttribute("trails", "5"));
  assert.match(await page.getByRole("alert").innerText(), /Did you mean trials/);
});

test("the threshold is dragged true under a deck's scaling", async (t) => {
  const page = await openHost(
    t,
    `<div style="width:900px;scale:1.3;transform-origin:0 0"><likelihood-lab></likelihood-lab></div>`,
  );
  await settled(page);
  const centre = async () => {
    const { x, y, width, height } = await page.locator(".knob").boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = await centre();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 120, y, { steps: 4 });
  await page.mouse.up();
  const { settings, threshold } = await settled(page);
  assert.ok(threshold > 5 && settings.alpha < 0.025);
  assert.ok(Math.abs((await centre())[0] - (x + 120)) < 4);
});

test("widgets keep their own settings, share one pool, and survive removal and hiding", async (t) => {
  const widgets = [3, 4, 5].map(
    (n) => `<likelihood-lab id="n${n}" n="${n}" trials="3e6"></likelihood-lab>`,
  );
  const page = await openHost(t, `<div hidden>${widgets[0]}</div>${widgets[1]}${widgets[2]}`);
  await settled(page, "#n4");
  await page
    .locator("div[hidden]")
    .first()
    .evaluate((div) => (div.hidden = false));
  for (const n of [3, 4, 5])
    assert.deepEqual(await settled(page, `#n${n}`), await run({ n, trials: 3e6 }));
  assert.equal(
    page.workers().length,
    await page.evaluate(() => Math.min(navigator.hardwareConcurrency, 8)),
  );

  await type(page.locator("#n4"), "n", "900");
  await page.locator("#n4").evaluate(async (lab) => {
    lab.remove();
    await new Promise(requestAnimationFrame);
    lab.setAttribute("trials", "100");
    document.body.append(lab);
  });
  assert.deepEqual(await settled(page, "#n4"), await run({ n: 900, trials: 100 }));
});

test("where a policy forbids workers, the page runs the trials in slices", async (t) => {
  const policy = {
    "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
  };
  const page = await openHost(t, `<likelihood-lab trials="2e6"></likelihood-lab>`, policy);
  const paints = await page.locator("likelihood-lab").evaluate(
    (lab) =>
      new Promise((resolve) => {
        let count = 0;
        lab.addEventListener("result", () =>
          lab.dataset.state === "done" ? resolve(count) : count++,
        );
        lab.setAttribute("n", "400");
      }),
  );
  assert.ok(paints > 1);
  assert.deepEqual(await settled(page), await run({ n: 400, trials: 2e6 }));
  assert.equal(page.workers().length, 0);
  assert.ok((await colouredPixels(page)) > 5000);
});

test("a worker that dies loses no trials", async (t) => {
  const page = await openHost(t, `<likelihood-lab n="500" trials="3e6"></likelihood-lab>`);
  await page.getByRole("progressbar").waitFor();
  await page.workers()[0].evaluate(() => {
    onmessage = () => {
      throw new Error("lost");
    };
  });
  assert.deepEqual(await settled(page), await run({ n: 500, trials: 3e6 }));
});

test("where a policy forbids WebAssembly, the widget says so", async (t) => {
  const page = await openHost(t, "<likelihood-lab></likelihood-lab>", {
    "content-security-policy": "default-src 'self'",
  });
  await page.waitForSelector("[data-state=error]");
  assert.match(await page.getByRole("alert").innerText(), /wasm-unsafe-eval/);
});

test("the single file runs in a sandboxed frame", async (t) => {
  const page = await newPage(t);
  await page.clock.install();
  await page.setContent(`<iframe sandbox="allow-scripts" width="1000" height="600"></iframe>`);
  await page
    .locator("iframe")
    .evaluate((frame, html) => (frame.srcdoc = html), await readFile(new URL(SINGLE_FILE), "utf8"));
  const frame = await (await page.$("iframe")).contentFrame();
  await type(frame, "trials", "1e6");
  assert.deepEqual(await settled(frame), await run({ trials: 1e6 }));
  // Writing the address, which a sandbox refuses, waits on a timer.
  await page.clock.runFor(5000);
});
