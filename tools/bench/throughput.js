/** The public `run` in Chromium against NumPy, and two workers against one. */

import { startNumPy } from "./numpy.js";
import { RACES } from "./races.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{ seconds: number, value: number }} Timed */

const ROUNDS = 4;

/**
 * @param {Page} page
 * @param {object} settings
 * @param {number} workers
 * @returns {Promise<Timed>}
 */
function timeRun(page, settings, workers, field = "trials") {
  return page.evaluate(async ([given, count, name]) => {
    const start = performance.now();
    const result = await LikelihoodLab.run(given, { workers: count });
    return {
      seconds: (performance.now() - start) / 1000,
      value: Number(Reflect.get(result, name)),
    };
  }, /** @type {const} */ ([settings, workers, field]));
}

/**
 * The best of several rounds for each. They take turns, so a busy moment hurts both alike.
 * @param {(() => Promise<Timed>)[]} runners
 */
async function race(...runners) {
  const best = runners.map(() => ({ seconds: Infinity, value: NaN }));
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
 * @param {string} filter only the races whose scene, model and size contain this
 */
export async function againstNumPy(page, filter) {
  const numpy = startNumPy();
  console.log(`\nOne worker against NumPy ${numpy.version}, in ns for each value drawn\n`);
  console.log("| Scene | Model | Size | Ours | NumPy | Ratio | Target |");
  console.log("|---|---|---|--:|--:|--:|--:|");
  for (const { settings, size, field, sd, draws, target } of RACES) {
    const names = [settings.scene, settings.model, size];
    if (!names.join(" ").includes(filter)) continue;
    const [ours, theirs] = await race(
      () => timeRun(page, settings, 1, field),
      () => numpy.time(settings),
    );
    const trials = Number(settings.trials);
    if (!(Math.abs(ours.value - theirs.value) <= 5 * sd * Math.sqrt(2 / trials))) {
      throw new Error(`${names.join(" ")}: ${field} of ${ours.value} and ${theirs.value} disagree`);
    }
    const times = [ours, theirs].map(({ seconds, value }) =>
      ((seconds * 1e9) / (trials * draws(value))).toPrecision(3),
    );
    const ratio = `${(theirs.seconds / ours.seconds).toFixed(1)}×`;
    console.log(`| ${[...names, ...times, ratio, `${target}×`].join(" | ")} |`);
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
