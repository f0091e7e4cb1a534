/** How long each export takes, from its button to its download. */

import { SINGLE_FILE } from "../lib/browser.js";

const BUTTONS = ["Save as one HTML file", "PNG", "SVG", "CSV", "GIF"];

/** @param {import("playwright-core").Browser} browser */
export async function exportTimes(browser) {
  console.log(`\n| Milliseconds | ${BUTTONS.join(" | ")} |\n|---|${"--:|".repeat(BUTTONS.length)}`);
  for (const scene of ["wilks", "evidence", "data"]) {
    const page = await browser.newPage();
    await page.goto(`${SINGLE_FILE}#scene=${scene}`);
    await page.getByRole("button", { name: "Share" }).click();
    const times = [];
    for (const name of BUTTONS) {
      const start = performance.now();
      await Promise.all([
        page.waitForEvent("download"),
        page.getByRole("button", { name, exact: true }).dispatchEvent("click"),
      ]);
      times.push(Math.round(performance.now() - start));
    }
    console.log(`| ${[scene, ...times].join(" | ")} |`);
    await page.close();
  }
}
