/**
 * For each step of each lesson, from its result with the answer and before it: the true value of
 * every number in its text, in order, and whether what it says in words holds.
 */

import { run } from "../../dist/index.js";

const exact = (result) => result.exact.rejectionRate;
const last = (result, name) => result.path[name].at(-1);
const near = (a, b, within) => Math.abs(a - b) < within;

export const CLAIMS = {
  wald: [
    (r) => ({ numbers: [r.threshold] }),
    (r, b) => ({
      numbers: [b.settings.mu1, b.power, r.settings.mu1, r.power],
      holds: r.threshold === b.threshold,
    }),
    (r) => ({ numbers: [r.threshold, r.power], holds: r.settings.alpha === 1e-6 }),
    (r) => ({ numbers: [r.settings.mu, exact(r)], holds: r.settings.dim === 1 }),
    (r, b) => ({ numbers: [r.settings.dim, exact(r)], holds: r.threshold > b.threshold }),
  ],
  wilks: [
    (r) => ({ numbers: [r.settings.n], holds: r.trials === 1 }),
    (r) => ({
      numbers: [r.trials, r.rejectionRate, r.settings.alpha],
      holds: r.settings.n === 100,
    }),
    (r) => ({ numbers: [r.trials, r.rejectionRate] }),
    (r) => ({
      numbers: [exact(r), r.settings.alpha],
      holds: r.rejectionRate > 0.05 + 4 * Math.sqrt(0.0475 / r.trials),
    }),
    (r) => ({ numbers: [r.settings.n, exact(r)], holds: r.rejectionRate > 0.07 }),
    (r) => ({ numbers: [r.threshold, exact(r)] }),
  ],
  "breaking-wilks": [
    (r) => ({ numbers: [r.settings.n], holds: near(r.rejectionRate, 0.05, 0.01) }),
    (r) => ({ numbers: [exact(r)], holds: near(r.mean, 0.5, 0.05) }),
    (r) => ({ numbers: [exact(r)], holds: r.settings.n === 1e6 && near(r.mean, 2, 0.1) }),
    (r) => ({ numbers: [r.limit.rejectionRate], holds: r.rejectionRate > 0.2 }),
  ],
  power: [
    (r) => ({ numbers: [r.settings.n, r.settings.mu, r.power] }),
    (r) => ({ numbers: [r.settings.goal, r.sampleSize] }),
    (r, b) => ({ numbers: [r.sampleSize], holds: near(r.sampleSize / b.sampleSize, 4, 0.1) }),
    ({ curveByN: { exact: powers } }) => ({
      holds: powers.some((power, at) => power < powers[at - 1]),
    }),
  ],
  "three-schools": [
    (r) => ({ holds: r.neymanPearson.n < r.settings.n }),
    (r) => ({
      numbers: [r.kl01],
      holds: r.drift === -r.kl01 && last(r, "posterior") > 0.9999 && last(r, "pValue") > 0.1,
    }),
    (r) => ({
      numbers: [r.drift],
      holds: last(r, "logRatio") > 3 && last(r, "posterior") < 0.01 && last(r, "pValue") < 0.01,
    }),
    (r) => ({ numbers: [r.settings.mu, r.drift], holds: last(r, "posterior") < 0.5 }),
    (r) => ({
      numbers: [last(r, "pValue")],
      holds: r.drift === -r.kl01 && near(last(r, "logRatio") / Math.LN10, -9.6, 0.3),
    }),
  ],
  peeking: [
    (r) => ({
      numbers: [r.settings.n, r.settings.alpha, r.exact.pValueRate],
      holds: r.looks === 2,
    }),
    (r) => ({
      numbers: [r.settings.every, r.exact.pValueRate],
      holds: near(r.pValueRate, 0.19, 0.01),
    }),
    (r) => ({ numbers: [r.exact.pValueRate], holds: near(r.pValueRate, 0.37, 0.01) }),
    (r) => ({ holds: r.envelopeCrossing < 1e7 }),
    (r) => ({
      numbers: [r.settings.b, r.ratioBound],
      holds: r.ratioRate < 0.05 && r.pValueRate > 0.5,
    }),
  ],
  "deciding-early": [
    (r) => ({ numbers: [r.settings.b, r.settings.a] }),
    (r) => ({ numbers: [r.wald.meanSteps, r.meanSteps, r.wald.upperRate, r.upperRate] }),
    async (r) => {
      const beside = await Promise.all([0.4, 0.6].map((mu) => run({ ...r.settings, mu })));
      return {
        numbers: [r.fixedSize.n, r.meanSteps],
        holds: beside.every((other) => other.meanSteps < r.meanSteps),
      };
    },
    (r) => ({
      numbers: [1 - r.settings.epsilon, r.wald.meanSteps, r.meanSteps],
      holds: r.histogram.overflow > 0,
    }),
  ],
  curvature: [
    (r) => ({ numbers: [r.kl10, r.kl01] }),
    (r) => ({
      numbers: [r.fisherInformation],
      holds: near(r.kl01 / r.kl10, 1, 0.07) && near(r.kl01 / r.quadratic, 1, 0.1),
    }),
    (r) => ({
      numbers: [r.distance, r.settings.mu1 / r.settings.sigma1],
      holds: Math.max(...r.plane.sigma) > 1.5,
    }),
  ],
};
