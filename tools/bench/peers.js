/** The main simulation against what a page could do in JavaScript. */

import { build } from "esbuild";

import { ROOT } from "../lib/shell.js";

/** @typedef {import("playwright-core").Page} Page */

const GENERATORS = `
  import { randomLcg, randomNormal } from "d3-random";
  import normal from "@stdlib/random-base-normal";
  window.generators = {
    "d3-random": randomNormal.source(randomLcg(1))(5, 1),
    "stdlib’s ziggurat": normal.factory(5, 1, { seed: 1 }),
  };`;

/** Milliseconds for ours and for each generator, which take turns and keep their best of three. */
async function race() {
  const [n, trials] = [100, 1e5];
  const simulate = (/** @type {() => number} */ draw) => {
    const histogram = new Uint32Array(200);
    for (let trial = 0; trial < trials; trial++) {
      let squares = 0;
      for (let drawn = 0; drawn < n; drawn++) squares += (draw() - 5) ** 2;
      histogram[Math.min(Math.floor(20 * (squares - n - n * Math.log(squares / n))), 199)]++;
    }
    return histogram;
  };
  /** @type {[string, () => unknown][]} */
  const runners = [["ours", () => LikelihoodLab.run({ n, trials }, { workers: 1 })]];
  for (const [name, draw] of Object.entries(Reflect.get(window, "generators")))
    runners.push([name, () => simulate(draw)]);
  const best = runners.map(() => Infinity);
  for (let round = 0; round < 3; round++) {
    for (const [index, [, runner]] of runners.entries()) {
      const start = performance.now();
      await runner();
      best[index] = Math.min(best[index], performance.now() - start);
    }
  }
  return runners.map(
    ([name], index) =>
      `| ${name} | ${((best[index] * 1e6) / (n * trials)).toPrecision(3)} | ${(best[index] / best[0]).toFixed(1)}× |`,
  );
}

/** @param {Page} page */
export async function againstJavaScript(page) {
  const { outputFiles } = await build({
    stdin: { contents: GENERATORS, resolveDir: ROOT },
    bundle: true,
    write: false,
    external: ["debug"],
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  console.log("\n| At N = 100 | ns for each value | Against ours |\n|---|--:|--:|");
  console.log((await page.evaluate(race)).join("\n"));
}
