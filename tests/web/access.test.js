import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { finger, goTo, openApp, openHost, press, SCENES, settled, useBrowser } from "./support.js";

useBrowser();

async function assertNoViolations(page, where, tags = []) {
  await page.evaluate(axe.source);
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", ...tags];
  const { violations } = await page.evaluate((only) => window.axe.run({ runOnly: only }), runOnly);
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${where}: ${id} ${nodes[0].html}`),
    [],
  );
}

const STATES = [
  ...SCENES.map((scene) => `scene=${scene}`),
  "scene=data&model=poisson&view=evidence",
  "lesson=wilks&step=3",
  "n=0",
];

for (const [theme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
]) {
  test(`axe finds nothing in any scene or dialog: ${theme}, ${width} px`, async (t) => {
    const page = await openApp(t, "", { viewport: { width, height: 720 }, hasTouch: width < 400 });
    for (const state of STATES) {
      await goTo(page, `${state}&theme=${theme}`);
      await assertNoViolations(page, state, ["best-practice"]);
      const widths = await page
        .locator("likelihood-lab")
        .evaluate((lab) => [lab.scrollWidth, lab.clientWidth]);
      assert.equal(widths[0], widths[1], `${state} scrolls sideways`);
      assert.ok((await page.locator("canvas").getAttribute("aria-label")).length > 60);
      assert.match(await page.locator("footer [role=status]").textContent(), /\d/);
    }
    for (const name of ["Share", "Lessons", "Symbols and keys"]) {
      await press(page, name);
      await assertNoViolations(page, name);
      await press(page, "Close");
    }
  });
}

test("axe finds nothing in two widgets on a host's page", async (t) => {
  const page = await openHost(
    t,
    `<html lang="en"><title>Host</title><likelihood-lab></likelihood-lab><likelihood-lab id="last" scene="data"></likelihood-lab>`,
  );
  await settled(page, "#last");
  await assertNoViolations(page, "host");
});

test("every knob has a control that Tab reaches", async (t) => {
  const page = await openApp(t);
  for (const scene of SCENES.toReversed()) {
    await goTo(page, `scene=${scene}`);
    const knobs = await page
      .locator(".knob:visible")
      .evaluateAll((all) => all.map((knob) => knob.dataset.setting));
    const reached = new Set();
    for (let presses = 0; presses < 34; presses++) {
      await page.keyboard.press("Tab");
      reached.add(await page.evaluate(() => document.activeElement.shadowRoot?.activeElement?.id));
    }
    assert.ok(
      knobs.length > 0 && knobs.every((setting) => reached.has(setting)),
      `${scene}: ${knobs}`,
    );
  }
});

test("a finger drags a knob on a phone", async (t) => {
  const page = await openApp(t, "#scene=sprt", {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
  });
  const { x, y, width } = await page.locator(".knob[data-setting=b]").boundingBox();
  await finger(page, [x + width / 3, y + width / 2], [0, -20]);
  assert.ok((await settled(page)).settings.b > 30);
});
