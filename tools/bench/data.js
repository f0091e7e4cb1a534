/** How long the user's data take to open, and how long that ever holds the page up. */

import { SINGLE_FILE } from "../lib/browser.js";

/** @type {[model: string, layout: string][]} */
const CASES = [
  ["normal-mean-unknown-sigma", "column"],
  ["normal-mean", "row"],
  ["exponential", "table"],
  ["poisson", "column"],
  ["bernoulli", "table"],
  ["cauchy", "column"],
  ["weibull", "column"],
];
const SIZES = [1e3, 1e5, 1e6];

/**
 * Drops a file on the page, and times that and one move of H₀.
 * @param {readonly [model: string, layout: string, size: number]} job
 */
async function drop([model, layout, size]) {
  const lab = /** @type {HTMLElement} */ (document.querySelector("likelihood-lab"));
  const draw = () => {
    const wait = -Math.log(1 - Math.random());
    return model === "bernoulli"
      ? "HT"[Number(wait > 0.7)]
      : String(model === "poisson" ? Math.floor(wait) : wait);
  };
  const cell = (/** @type {number} */ row) =>
    layout === "table" ? `"Row, ${row}";${draw().replace(".", ",")}` : draw();
  const cells = Array.from({ length: size }, (_, row) => cell(row));
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([cells.join(layout === "row" ? ", " : "\r\n")], "data.csv"));
  await new Promise((resolve) => setTimeout(resolve, 300));

  let longest = 0;
  new PerformanceObserver((list) => {
    longest = Math.max(longest, ...list.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  const time = async (/** @type {() => void} */ action) => {
    const start = performance.now();
    action();
    await new Promise((resolve) => lab.addEventListener("result", resolve, { once: true }));
    return Math.round(performance.now() - start);
  };
  const opening = await time(() =>
    lab.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true })),
  );
  if (Reflect.get(lab, "result").n !== size) throw new Error(`${model}: the data were not read`);
  const moving = await time(() => {
    const slider = /** @type {HTMLInputElement} */ (lab.shadowRoot?.querySelector("[type=range]"));
    slider.value = "30";
    slider.dispatchEvent(new Event("input"));
  });
  await new Promise((resolve) => setTimeout(resolve, 100));
  return [opening, moving, longest ? Math.round(longest) : "under 50"];
}

/** @param {import("playwright-core").Browser} browser */
export async function dataImport(browser) {
  console.log("\nA dropped file, in milliseconds to the next result\n");
  console.log(
    "| Model | Layout | Values | Opening | Moving H₀ | Longest task |\n|---|---|--:|--:|--:|--:|",
  );
  for (const [model, layout] of CASES) {
    for (const size of SIZES) {
      const page = await browser.newPage({ reducedMotion: "reduce" });
      await page.goto(`${SINGLE_FILE}#scene=data&model=${model}`);
      await page.waitForSelector("[data-state=done]");
      const times = await page.evaluate(drop, /** @type {const} */ ([model, layout, size]));
      console.log(`| ${[model, layout, size.toLocaleString("en"), ...times].join(" | ")} |`);
      await page.close();
    }
  }
}
