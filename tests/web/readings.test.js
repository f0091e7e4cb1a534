import assert from "node:assert/strict";
import { test } from "node:test";

import { run } from "../../dist/index.js";
import { openApp, settled, useBrowser } from "./support.js";

useBrowser();

/** Every different reading, as its lines, along a level line this far down the chart. */
async function readAcross(page, down) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const seen = new Set();
  for (let across = 0; across < 0.7 * width; across += 7) {
    await page.mouse.move(x + across, y + down * height);
    seen.add(await page.locator(".reading").evaluate((box) => !box.hidden && box.textContent));
  }
  seen.delete(false);
  return [...seen].map((text) => text.split("\n"));
}

const numberIn = (line) => Number(line.split(" ").at(-1).replace("−", "-").replaceAll(",", ""));
const threeDigits = (value) => Number(value.toPrecision(3));

test("peeking is read at its looks, and never between them", async (t) => {
  const page = await openApp(t, "#scene=peeking&sides=2&n=5");
  const { curve } = await settled(page);
  const read = (await readAcross(page, 0.3)).map((lines) => lines.slice(0, 2).map(numberIn));
  const looks = curve.n.map((n, look) => [n, threeDigits(100 * curve.pValueRate[look])]);
  assert.deepEqual(read, looks);
});

test("evidence is read at each step, up to and at the cursor", async (t) => {
  const page = await openApp(t, "#scene=evidence&n=10&cursor=6");
  const { path } = await settled(page);
  const readings = (await readAcross(page, 0.3)).filter((lines) => /walk/.test(lines.at(-1)));
  assert.deepEqual(
    readings.map((lines) => [lines[0], lines.at(-1)].map(numberIn)),
    path.logRatio.slice(0, 7).map((height, n) => [n, threeDigits(height) + 0]),
  );
});

test("stopping times are read by step and by decision", async (t) => {
  const page = await openApp(t, "#scene=sprt");
  const { upper, lower } = (await settled(page)).histogram;
  const readings = await readAcross(page, 0.8);
  assert.ok(readings.length > 10);
  for (const [heading, rejected, accepted] of readings) {
    const bin = numberIn(heading) - 1;
    assert.equal(rejected, `reject H₀: ${upper[bin].toLocaleString("en")}`);
    assert.equal(accepted, `accept H₀: ${lower[bin].toLocaleString("en")}`);
  }
});

test("both laws of a coin are read by name", async (t) => {
  const page = await openApp(t, "#scene=divergence&model=bernoulli");
  assert.deepEqual(await readAcross(page, 0.3), [
    ["at 0", "f₀: 0.500", "f₁: 0.250"],
    ["at 1", "f₀: 0.500", "f₁: 0.750"],
  ]);
});

test("the ROC knob follows a vertical drag along the curve", async (t) => {
  const page = await openApp(t, "#scene=threshold");
  const before = await settled(page);
  await page.locator(".knob[data-drag=freely]").hover();
  const { x, y, width } = await page.locator(".knob[data-drag=freely]").boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 70, { steps: 4 });
  await page.mouse.up();
  await page.waitForFunction(
    (power) => document.querySelector("likelihood-lab").result.power < power - 0.2,
    before.power,
  );
});

test("the cursor's box shows the step on show", async (t) => {
  const page = await openApp(t, "#scene=evidence&n=5000&cursor=1234");
  assert.equal(await page.locator("input[name=cursor]").inputValue(), "1,230");
});

test("a sample size that a worker simulates is the one found with no trials", async (t) => {
  const page = await openApp(t, "#scene=power&model=cauchy&location=2&n=5");
  const { settings, sampleSize } = await settled(page);
  assert.equal(sampleSize, (await run({ ...settings, trials: 0 })).sampleSize);
  await page.getByText(`N ≈ ${sampleSize}`, { exact: true }).waitFor();
});
