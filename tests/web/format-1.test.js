/** What the first release shared must open for ever, with the numbers that it showed then. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { openApp, openHost, settled, useBrowser } from "./support.js";

useBrowser();

const { shared, lesson } = JSON.parse(
  await readFile(new URL("../reference/format-1.json", import.meta.url)),
);

/** Later versions may add settings and results, so only the stored ones are compared. */
function storedPart(actual, stored) {
  if (typeof stored !== "object" || stored === null) return actual;
  const part = ([name, value]) => [name, storedPart(actual?.[name], value)];
  return Object.fromEntries(Object.entries(stored).map(part));
}

async function assertShows(page, { settings, result }) {
  const stored = { settings, ...result };
  assert.deepEqual(storedPart(await settled(page), stored), stored);
  assert.equal(await page.getByRole("alert").count(), 0);
}

for (const stored of shared) {
  test(`the stored ${stored.link.slice(0, 50)} opens in every form`, async (t) => {
    await assertShows(await openApp(t, stored.link), stored);
    for (const markup of [stored.embed, stored.saved].filter(Boolean))
      await assertShows(await openHost(t, markup), stored);
  });
}

test("a stored lesson takes the same steps", async (t) => {
  const page = await openHost(t, lesson.markup);
  for (const step of lesson.steps) {
    if (step.press) await page.getByRole("button", { name: step.press }).click();
    await assertShows(page, step);
    assert.equal(await page.locator(".guide p + p").innerText(), step.text);
  }
});
