/** Every scene with every model, small and large: through the element, and through `run`. */

import { SINGLE_FILE } from "../lib/browser.js";
import { pairings } from "../lib/scenes.js";

const MOVES_A_SLIDER = 8;
const LONG_RUN = { trials: 1e7 };
const RUN_TRIALS = 3000;
/** A new tab keeps both cores busy for a moment, whatever it is to show. */
export const NEW_TAB_MS = 350;
/**
 * Options that make a move dearer than it is by default.
 * @type {[scene: string, model: string, options: Record<string, string | number>][]}
 */
const COSTLY = [
  ["wilks", "normal-mean", { dim: 30 }],
  ["wilks", "normal-mean-unknown-sigma", { rule: "exact" }],
  ["power", "normal-mean-unknown-sigma", { rule: "exact" }],
  ["power", "bernoulli", { rule: "exact" }],
  ["peeking", "poisson", { sides: 2 }],
];

/**
 * Odd sizes, which nothing was tuned to. The large one drags while a long run is under way.
 * @param {string} scene
 * @param {string} model
 * @returns {Record<string, string | number>[]}
 */
function sizes(scene, model) {
  if (scene === "divergence" || (scene === "threshold" && model === "normal-mean")) return [{}];
  if (scene === "threshold") return [{ n: 7 }, { n: 730_001 }];
  if (scene === "data") return [{}, { data: sample(model, 1700) }];
  const isWalk = ["evidence", "peeking", "sprt"].includes(scene);
  return [{ n: 13 }, { n: isWalk ? 7300 : 730, ...LONG_RUN }];
}

/**
 * @param {string} model
 * @param {number} size
 */
function sample(model, size) {
  const value = (/** @type {number} */ index) => {
    const wait = -Math.log((((index + 1) * 0.618034) % 1) * 0.999);
    if (model === "bernoulli") return String(Number(wait > 0.7));
    return wait.toFixed(model === "poisson" ? 0 : 3);
  };
  return Array.from({ length: size }, (_, index) => value(index)).join(" ");
}

/**
 * Moves each slider in view at the start of a frame, as a browser does, and times the work from
 * there to the paint that shows it. Reading a pixel back makes that include the rasterising.
 * @param {number} moves
 */
async function dragAll(moves) {
  const lab = /** @type {HTMLElement} */ (document.querySelector("likelihood-lab"));
  const root = /** @type {ShadowRoot} */ (lab.shadowRoot);
  const context = root.querySelector("canvas")?.getContext("2d");
  const frame = window.requestAnimationFrame;
  /** @type {[milliseconds: number, slider: string][]} */
  const times = [];
  const sliders = /** @type {NodeListOf<HTMLInputElement>} */ (
    root.querySelectorAll(".panel > .fields [type=range]:not(#trials)")
  );
  for (const slider of sliders) {
    const box = /** @type {HTMLInputElement} */ (root.querySelector(`[name=${slider.id}]`));
    const before = box.value;
    for (let move = 0; move < moves; move++) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      await new Promise((resolve) => frame(resolve));
      /** @type {FrameRequestCallback[]} */
      const due = [];
      window.requestAnimationFrame = (callback) => due.push(callback);
      const start = performance.now();
      slider.value = String(Math.round((move / (moves - 1)) * Number(slider.max)));
      slider.dispatchEvent(new Event("input"));
      window.requestAnimationFrame = frame;
      for (const callback of due) callback(start);
      context?.getImageData(0, 0, 1, 1);
      void lab.offsetHeight;
      if (due.length > 0) times.push([performance.now() - start, slider.id]);
    }
    await new Promise((resolve) => setTimeout(resolve, 20));
    box.value = before;
    box.dispatchEvent(new Event("change"));
  }
  return times.sort((a, b) => a[0] - b[0]);
}

/**
 * The milliseconds from opening a page that is under `watch` to its first chart.
 * @param {import("playwright-core").Page} page
 */
export async function firstChart(page) {
  const mark = () => performance.getEntriesByName("chart")[0]?.startTime;
  return (await page.waitForFunction(mark)).jsonValue();
}

export function watch() {
  addEventListener("result", () => performance.mark("chart"), { once: true });
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) performance.mark("long", { detail: duration });
  }).observe({ type: "longtask" });
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {Record<string, string | number>} settings
 * @param {string | undefined} view
 */
async function measure(browser, settings, view) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
  });
  await page.addInitScript(watch);
  await page.waitForTimeout(NEW_TAB_MS);
  const pairs = Object.entries({ ...settings, ...(view && { view }) });
  await page.goto(`${SINGLE_FILE}#${pairs.map((pair) => pair.join("=")).join("&")}`);
  const opening = await firstChart(page);
  const moves = await page.evaluate(dragAll, MOVES_A_SLIDER);
  const [longest, running] = await page.evaluate(
    async (given) => {
      const tasks = /** @type {PerformanceMark[]} */ (performance.getEntriesByName("long"));
      document.querySelector("likelihood-lab")?.remove();
      const start = performance.now();
      await LikelihoodLab.run(given);
      return [Math.max(0, ...tasks.map((task) => Number(task.detail))), performance.now() - start];
    },
    "n" in settings && settings.scene !== "threshold"
      ? { ...settings, trials: RUN_TRIALS }
      : settings,
  );
  await page.close();
  return { opening, moves, longest, running };
}

/** @typedef {Awaited<ReturnType<typeof measure>>} Measured */

/**
 * One row for one case, or for several: their moves together, and otherwise the worst of them.
 * @param {string[]} names
 * @param {Measured[]} cases
 */
function row(names, cases) {
  const moves = cases.flatMap((one) => one.moves).sort((a, b) => a[0] - b[0]);
  const [median, high] = [0.5, 0.95].map((share) => moves[Math.floor(share * moves.length)]);
  const [opening, longest, running] = /** @type {const} */ (["opening", "longest", "running"]).map(
    (field) => Math.round(Math.max(...cases.map((one) => one[field]))),
  );
  const sliders = [median[0].toFixed(1), `${high[0].toFixed(1)} (${high[1]})`];
  return `| ${[...names, opening, ...sliders, longest || "under 50", running].join(" | ")} |`;
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} filter only the cases whose scene and model contain this
 */
export async function latency(browser, filter) {
  const columns = "First chart | Slider, median | 95th percentile | Longest task | `run`";
  console.log(`\nMilliseconds at 1280×720\n\n| Scene | Model | View | Size | ${columns} |`);
  /** @type {Map<string, Measured[]>} */
  const groups = new Map();
  for (const [index, { scene, model, views }] of (await pairings(browser)).entries()) {
    if (!`${scene} ${model}`.includes(filter)) continue;
    for (const [rank, size] of sizes(scene, model).entries()) {
      const [name, view] = [["small", "large"][rank], views[(index + rank) % views.length]];
      const measured = await measure(browser, { scene, model, ...size }, view);
      console.log(row([scene, model, view ?? "", name], [measured]));
      groups.set(`${scene} | ${name}`, [...(groups.get(`${scene} | ${name}`) ?? []), measured]);
    }
  }
  for (const [scene, model, options] of COSTLY) {
    if (!`${scene} ${model}`.includes(filter)) continue;
    const measured = await measure(browser, { scene, model, ...options }, undefined);
    console.log(row([scene, model, "", Object.entries(options)[0].join("=")], [measured]));
  }
  console.log(`\n| Scene | Size | ${columns} |\n|---|---|--:|--:|--:|--:|--:|`);
  for (const [name, cases] of groups) console.log(row([name], cases));
}
