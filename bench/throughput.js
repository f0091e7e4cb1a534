/** The public `run` in Chromium against NumPy, and two workers against one. */

import { startNumPy } from "./numpy.js";

/** @typedef {import("playwright-core").Page} Page */

const ROUNDS = 4;

/**
 * Each with its sizes, the values drawn at each, and the ratio aimed for.
 * @type {[model: string, sampler: string, sizes: number[], work: number, target: number][]}
 */
const RACES = [
  ["normal-variance", "observations", [30, 100, 317, 1000], 6e7, 5],
  ["normal-variance", "sufficient", [1, 5, 100, 1e9], 1e7, 2],
  ["normal-mean", "observations", [10, 1000], 2e7, 2],
  ["normal-mean-unknown-sigma", "observations", [10, 1000], 2e7, 2],
  ["exponential", "observations", [10, 1000], 3e7, 2],
  ["poisson", "observations", [10, 1000], 1e7, 2],
  ["bernoulli", "observations", [10, 1000], 4e7, 2],
  ["cauchy", "observations", [10, 1000], 1e6, 2],
  ["weibull", "observations", [10, 1000], 4e6, 2],
  ["boundary", "observations", [10, 1000], 2e7, 2],
  ["uniform", "observations", [10, 1000], 6e7, 2],
  ["normal-mean", "sufficient", [1e6], 1e7, 2],
  ["normal-mean-unknown-sigma", "sufficient", [1e6], 5e6, 2],
  ["exponential", "sufficient", [1e6], 5e6, 2],
  ["poisson", "sufficient", [2000, 1e6], 5e6, 2],
  ["bernoulli", "sufficient", [2000, 1e6], 5e6, 2],
  ["boundary", "sufficient", [1e6], 1e7, 2],
  ["uniform", "sufficient", [1e6], 1e7, 2],
];

/**
 * @param {Page} page
 * @param {object} settings
 * @param {number} workers
 * @returns {Promise<{ seconds: number, mean: number }>}
 */
function timeRun(page, settings, workers) {
  return page.evaluate(async ([given, count]) => {
    const start = performance.now();
    const { mean } = await LikelihoodLab.run(given, { workers: count });
    return { seconds: (performance.now() - start) / 1000, mean };
  }, /** @type {const} */ ([settings, workers]));
}

/**
 * The best of several rounds for each. They take turns, so a busy moment hurts both alike.
 * @param {(() => Promise<{ seconds: number, mean: number }>)[]} runners
 */
async function race(...runners) {
  const best = runners.map(() => ({ seconds: Infinity, mean: NaN }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, runner] of runners.entries()) {
      const timed = await runner();
      if (timed.seconds < best[index].seconds) best[index] = timed;
    }
  }
  return best;
}

/**
 * @param {Page} page
 * @param {string} filter only the races whose model and sampler contain this
 */
export async function againstNumPy(page, filter) {
  const numpy = startNumPy();
  console.log(`\nOne worker against NumPy ${numpy.version}, in ns for each value drawn\n`);
  console.log(
    "| Model | Sampler | N | Ours | NumPy | Ratio | Target |\n|---|---|--:|--:|--:|--:|--:|",
  );
  for (const [model, sampler, sizes, work, target] of RACES.filter((row) =>
    row.join(" ").includes(filter),
  )) {
    for (const n of sizes) {
      const trials = Math.round(sampler === "sufficient" ? work : work / n);
      const settings = { model, sampler, n, trials };
      const [ours, theirs] = await race(
        () => timeRun(page, settings, 1),
        () => numpy.time(settings),
      );
      // Both estimate one mean, whose variance is at most about 6/T.
      if (Math.abs(ours.mean - theirs.mean) > 5 * Math.sqrt(12 / trials)) {
        throw new Error(`${model} at N = ${n}: means of ${ours.mean} and ${theirs.mean} disagree`);
      }
      const times = [ours, theirs].map(({ seconds }) => ((seconds * 1e9) / work).toPrecision(3));
      const ratio = `${(theirs.seconds / ours.seconds).toFixed(1)}×`;
      console.log(
        `| ${[model, sampler, n.toLocaleString("en"), ...times, ratio, `${target}×`].join(" | ")} |`,
      );
    }
  }
  numpy.close();
}

/** @param {Page} page */
export async function twoWorkers(page) {
  console.log("\nTwo workers against one (target 1.7×)\n");
  for (const settings of [
    { n: 100, trials: 5e6 },
    { n: 1e6, trials: 5e7 },
  ]) {
    const [one, two] = await race(
      () => timeRun(page, settings, 1),
      () => timeRun(page, settings, 2),
    );
    console.log(`${JSON.stringify(settings)}: ${(one.seconds / two.seconds).toFixed(2)}×`);
  }
}
