import assert from "node:assert/strict";
import { test } from "node:test";

import { finger, openApp, settled, useBrowser } from "./support.js";

useBrowser();

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

test("a swipe that scrolls the controls leaves a slider alone, and a tap or a slide moves it", async (t) => {
  const page = await openApp(t, "", PHONE);
  const touch = async (share, right, down) => {
    await page.locator("#n").scrollIntoViewIfNeeded();
    const { x, y, width, height } = await page.locator("#n").boundingBox();
    await finger(page, [x + share * width, y + height / 2], [right, down]);
    return (await settled(page)).settings.n;
  };
  assert.equal(await touch(0.9, 3, -70), 100);
  assert.ok((await page.locator(".panel").evaluate((panel) => panel.scrollTop)) > 20);
  assert.ok((await touch(0.1, 0, 0)) < 10);
  assert.ok((await touch(0.1, 250, 4)) > 1000);
});

test("of two close knobs, the nearer one is dragged", async (t) => {
  for (const [setting, other] of [
    ["mu0", "mu1"],
    ["mu1", "mu0"],
  ]) {
    const page = await openApp(t, "#scene=divergence&model=normal-mean&mu1=0.1");
    const before = (await settled(page)).settings;
    const { x, y, width } = await page
      .locator(`.knob[data-setting=${setting}]`)
      .first()
      .boundingBox();
    await page.mouse.move(x + width / 2, y + width / 2);
    await page.mouse.down();
    await page.mouse.move(x + 100, y + width / 2, { steps: 3 });
    await page.mouse.up();
    const { settings } = await settled(page);
    assert.ok(settings[setting] > 0.5 && settings[other] === before[other], setting);
  }
});

test("the tally's buttons stay under the pointer from the first toss on", async (t) => {
  for (const options of [{}, PHONE]) {
    for (const [link, name] of [
      ["model=bernoulli", "Tails"],
      ["model=bernoulli&view=evidence", "Heads"],
      ["model=poisson", "7"],
    ]) {
      const page = await openApp(t, `#scene=data&${link}`, options);
      const key = page.getByRole("button", { name, exact: true });
      await key.scrollIntoViewIfNeeded();
      const box = await key.boundingBox();
      for (const n of [1, 2, 3]) {
        await page.mouse.click(box.x + 5, box.y + 5);
        assert.equal((await settled(page)).n, n, link);
        assert.deepEqual(await key.boundingBox(), box, link);
      }
      await page.close();
    }
  }
});

test("a clicker's arrows still move a lesson after the mouse has touched a control", async (t) => {
  const page = await openApp(t, "#lesson=breaking-wilks");
  await page.getByRole("slider").click({ position: { x: 30, y: 10 } });
  await page.locator("#n:not(:focus)").waitFor();
  await page.keyboard.press("ArrowRight");
  assert.match(await page.locator(".place").innerText(), /2 of 4/);
});
