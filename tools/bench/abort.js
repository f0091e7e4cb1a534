/** How long the slowest batches hold the thread, with no workers. An abort waits no longer. */

const WATCHED_MS = 1500;
/** @type {Record<string, string | number>[]} */
const CASES = [
  { scene: "evidence", model: "normal-variance", n: 1e7, sampler: "observations" },
  { scene: "evidence", model: "cauchy", n: 1e7 },
  ...["normal-mean", "exponential", "poisson", "cauchy"].map((model) => ({
    scene: "peeking",
    model,
    n: 1e7,
  })),
  { scene: "peeking", model: "cauchy", n: 1e7, every: 1e6 },
  { scene: "sprt", model: "normal-mean", n: 1e7, mu1: 1e-4 },
  { scene: "wilks", model: "normal-variance", n: 1e5, noise: "t5" },
  ...["cauchy", "weibull", "gamma"].map((model) => ({ scene: "wilks", model, n: 1e5 })),
  { scene: "power", model: "cauchy", n: 1e5 },
  { scene: "power", model: "cauchy", n: 5, location: 0.15, trials: 100 },
  { scene: "power", model: "cauchy", n: 5, location: 0.15, trials: 0 },
];

/** @param {import("playwright-core").Page} page */
export async function abortTimes(page) {
  await page.waitForSelector("[data-state=done]");
  console.log("\n| Settings | Longest wait for an abort, in ms | Limit |\n|---|--:|--:|");
  for (const settings of CASES) {
    const longest = await page.evaluate(async ([given, watched]) => {
      let [last, most] = [performance.now(), 0];
      const tick = () => {
        most = Math.max(most, performance.now() - last);
        last = performance.now();
      };
      const [timer, signal] = [setInterval(tick), AbortSignal.timeout(watched)];
      await LikelihoodLab.run(given, { workers: 0, signal }).catch((error) => {
        if (!signal.aborted) throw error;
      });
      clearInterval(timer);
      tick();
      return most;
    }, /** @type {const} */ ([settings, WATCHED_MS]));
    const link = Object.entries(settings).map((pair) => pair.join("="));
    console.log(`| \`${link.join("&")}\` | ${Math.round(longest)} | 100 |`);
  }
}
