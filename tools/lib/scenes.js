/** Every scene with every model, as the built page offers them. */

import { SINGLE_FILE } from "./browser.js";

/**
 * @param {import("playwright-core").Browser} browser
 * @returns {Promise<{ scene: string, model: string, views: string[] }[]>}
 */
export async function pairings(browser) {
  const page = await browser.newPage();
  await page.goto(SINGLE_FILE);
  await page.waitForSelector("[data-state=done]");
  const values = (/** @type {string} */ selector) =>
    page
      .locator(selector)
      .evaluateAll((all) => all.map((one) => String(Reflect.get(one, "value"))));
  const found = [];
  for (const scene of await values("[name=scene]")) {
    await page.check(`[name=scene][value=${scene}]`);
    for (const model of await values("#model option")) {
      await page.selectOption("#model", model);
      found.push({ scene, model, views: await values("[name=view]") });
    }
  }
  await page.close();
  return found;
}
