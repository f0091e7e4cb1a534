/** The cases that `run` and NumPy both do. */

/**
 * @typedef {object} Race
 * @property {Record<string, string | number>} settings
 * @property {string} size what sets this case apart, for the table
 * @property {string} field a number of the result that both must agree on
 * @property {number} sd its standard deviation over one trial, or a little more
 * @property {(value: number) => number} draws in one trial, given that number
 * @property {number} target the ratio aimed for
 */

/**
 * Each with its sizes, the values drawn at each, and the ratio aimed for.
 * @type {[model: string, sampler: string, sizes: number[], work: number, target: number][]}
 */
const WILKS = [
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

const FAMILIES = [
  "normal-mean",
  "normal-variance",
  "exponential",
  "poisson",
  "bernoulli",
  "cauchy",
];
const WALK_TARGET = 3;
const WALK_STEPS = 2e7;

/**
 * @param {string} scene
 * @param {(typeof WILKS)[number]} row
 * @param {string} field
 * @param {(n: number) => number} sd
 * @returns {Race[]}
 */
function atSizes(scene, [model, sampler, sizes, work, target], field, sd) {
  return sizes.map((n) => {
    const draws = sampler === "sufficient" ? 1 : n;
    return {
      settings: { scene, model, sampler, n, trials: Math.round(work / draws) },
      size: `${sampler}, n = ${n.toLocaleString("en")}`,
      field,
      sd: sd(n),
      draws: () => draws,
      target,
    };
  });
}

/**
 * @param {string} model
 * @param {number[]} sizes
 * @returns {(typeof WILKS)[number]}
 */
const walkRow = (model, sizes) => [model, "observations", sizes, WALK_STEPS, WALK_TARGET];

/** @type {Race[]} */
export const RACES = [
  ...WILKS.flatMap((row) => atSizes("wilks", row, "mean", () => Math.sqrt(6))),
  ...FAMILIES.flatMap((model) =>
    atSizes("evidence", walkRow(model, [100, 1000]), "meanLogRatio", Math.sqrt),
  ),
  ...atSizes(
    "evidence",
    ["normal-variance", "sufficient", [1e6], 1e7, WALK_TARGET],
    "meanLogRatio",
    Math.sqrt,
  ),
  ...FAMILIES.flatMap((model) =>
    atSizes("peeking", walkRow(model, [100, 1e4]), "ratioRate", () => 0.2),
  ),
  ...FAMILIES.flatMap((model) =>
    [20, 1e12].map((b) => ({
      settings: { scene: "sprt", model, a: 1 / b, b, n: 1e4, trials: b === 20 ? 8e5 : 1e5 },
      size: `b = 1/a = ${b === 20 ? "20" : "10¹²"}`,
      field: "meanSteps",
      sd: 9 * Math.log(b) ** 0.75,
      draws: (/** @type {number} */ steps) => steps,
      target: WALK_TARGET,
    })),
  ),
];
