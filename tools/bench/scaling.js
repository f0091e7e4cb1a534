/** Time and memory from 10⁷ to 10⁸ trials, and work when there is none to do. */

import { SINGLE_FILE } from "../lib/browser.js";
import { idleWork, watchCore } from "../lib/gauges.js";

const CASES = [
  { scene: "wilks", n: 7 },
  { scene: "evidence", n: 7 },
  { scene: "peeking", n: 7 },
  { scene: "sprt", mu1: 2 },
];

/** @param {import("playwright-core").Browser} browser */
export async function scaling(browser) {
  console.log("\nFrom 10⁷ to 10⁸ trials, on the page’s thread\n");
  console.log("| Scene | Time grows | Memory before, kB | After |\n|---|--:|--:|--:|");
  const page = await browser.newPage();
  const coreBytes = await watchCore(page);
  await page.goto(SINGLE_FILE);
  for (const settings of CASES) {
    const measure = async (/** @type {number} */ trials) => {
      const time = await page.evaluate(
        async (given) => {
          const start = performance.now();
          await LikelihoodLab.run(given, { workers: 0 });
          return performance.now() - start;
        },
        { ...settings, trials },
      );
      return { time, kilobytes: Math.round((await coreBytes()) / 1000).toLocaleString("en") };
    };
    await measure(1e7);
    const [small, large] = [await measure(1e7), await measure(1e8)];
    const growth = `${(large.time / small.time).toFixed(1)}×`;
    console.log(`| ${[settings.scene, growth, small.kilobytes, large.kilobytes].join(" | ")} |`);
  }
  console.log(`\nWork in three idle seconds: ${(await idleWork(page)).toFixed(1)} ms`);
  await page.close();
}
