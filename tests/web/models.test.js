/** Every model of every scene, as the page itself lists them. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { run } from "../../dist/index.js";
import { ADVANCES_FILE, advancesSource } from "../../tools/lib/font.js";
import { colouredPixels, openApp, SCENES, settled, useBrowser } from "./support.js";

useBrowser();

/** Keeps the box of the ink of each text in the latest paint, as the browser measures it. */
function watchTexts() {
  const { prototype } = CanvasRenderingContext2D;
  const { clearRect, fillText } = prototype;
  prototype.clearRect = function (left, top, width, height) {
    window.painted = { width, height, texts: [] };
    clearRect.call(this, left, top, width, height);
  };
  prototype.fillText = function (text, x, y) {
    const ink = this.measureText(text);
    window.painted.texts.push({
      text,
      left: x - ink.actualBoundingBoxLeft,
      right: x + ink.actualBoundingBoxRight,
      top: y - ink.actualBoundingBoxAscent,
      bottom: y + ink.actualBoundingBoxDescent,
    });
    fillText.call(this, text, x, y);
  };
}

/** A pixel, in the canvas's own units. */
const SLACK = 16;

async function assertLegible(page, what) {
  const { width, height, texts } = await page.evaluate(async () => {
    window.painted = undefined;
    dispatchEvent(new Event("resize"));
    while (!window.painted) await new Promise(requestAnimationFrame);
    return window.painted;
  });
  assert.ok(texts.length > 3, what);
  texts.forEach((box, index) => {
    const outside = Math.max(-box.left, -box.top, box.right - width, box.bottom - height);
    assert.ok(outside <= SLACK, `${what}: “${box.text}” is cut off`);
    for (const other of texts.slice(0, index)) {
      const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
      assert.ok(Math.min(across, down) <= SLACK, `${what}: “${box.text}” lies on “${other.text}”`);
    }
  });
}

const valuesOf = (locator) => locator.evaluateAll((all) => all.map(({ value }) => value));

test("the tests know every scene that the page has", async (t) => {
  assert.deepEqual(await valuesOf((await openApp(t)).locator("[name=scene]")), SCENES);
});

for (const scene of SCENES) {
  test(`every model of ${scene} can be picked, and draws legibly on a slide and a phone`, async (t) => {
    const page = await openApp(t, `#scene=${scene}`);
    await page.evaluate(watchTexts);
    const models = await valuesOf(page.locator("#model option"));
    assert.ok(models.length > 0);
    for (const model of models) {
      await page.selectOption("#model", model);
      assert.deepEqual(await settled(page), await run({ scene, model }));
      assert.ok((await colouredPixels(page)) > 1000, model);
      assert.equal(await page.getByRole("alert").count(), 0);
      await assertLegible(page, model);
    }
    await page.setViewportSize({ width: 360, height: 740 });
    for (const model of models) {
      await page.selectOption("#model", model);
      await settled(page);
      await assertLegible(page, `${model} on a phone`);
    }
  });
}

test("the table of text widths is that of the typeface", async () => {
  const isCurrent = (await readFile(ADVANCES_FILE, "utf8")) === (await advancesSource());
  assert.ok(isCurrent, "Run `npm run font`.");
});
