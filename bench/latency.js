/** How soon the page answers: from opening the file, and from a slider's move. */

import { SINGLE_FILE } from "../scripts/lib/browser.js";

/** @type {[link: string, slider: string][]} */
const DRAGS = [
  ["", "n"],
  ["", "sigma"],
  ["", "alpha"],
  ["view=qq", "n"],
  ["n=1000&trials=1e7", "sigma"],
  ["model=normal-mean&dim=30", "mu"],
  ["model=normal-mean-unknown-sigma&rule=exact", "n"],
  ["model=poisson", "n"],
  ["model=cauchy", "location"],
  ["scene=threshold", "alpha"],
  ["scene=power", "n"],
  ["scene=power&model=normal-mean-unknown-sigma&rule=exact", "mu"],
  ["scene=power&model=bernoulli&rule=exact", "p"],
  ["scene=power&model=weibull", "shape"],
  ["scene=evidence", "sigma"],
  ["scene=evidence&n=1e4", "prior"],
  ["scene=evidence&model=bernoulli&n=3000", "cursor"],
  ["scene=evidence&model=cauchy", "location1"],
  ["scene=peeking", "alpha"],
  ["scene=peeking&model=poisson&sides=2", "n"],
  ["scene=peeking&view=envelope&model=bernoulli", "p"],
  ["scene=sprt", "b"],
  ["scene=sprt&model=cauchy&n=1e4", "location"],
  ["scene=data", "mu0"],
  ["scene=data&model=cauchy", "location0"],
  ["scene=divergence", "sigma1"],
  ["scene=divergence&model=normal-mean-unknown-sigma", "mu1"],
];

/**
 * Moves a slider at the start of each frame, as a browser does, and times the work from there to
 * the paint that shows it. Reading a pixel back makes that include the rasterising.
 * @param {string} name
 */
async function drag(name) {
  const lab = /** @type {HTMLElement} */ (document.querySelector("likelihood-lab"));
  const slider = /** @type {HTMLInputElement} */ (lab.shadowRoot?.getElementById(name));
  const context = lab.shadowRoot?.querySelector("canvas")?.getContext("2d");
  const frame = window.requestAnimationFrame;
  /** @type {number[]} */
  const times = [];
  for (let move = 0; move < 80; move++) {
    await new Promise((resolve) => setTimeout(resolve, 25));
    await new Promise((resolve) => frame(resolve));
    /** @type {FrameRequestCallback[]} */
    const due = [];
    window.requestAnimationFrame = (callback) => due.push(callback);
    const start = performance.now();
    slider.value = String((move * 3) % Number(slider.max));
    slider.dispatchEvent(new Event("input"));
    window.requestAnimationFrame = frame;
    if (due.length === 0) continue;
    for (const callback of due) callback(start);
    context?.getImageData(0, 0, 1, 1);
    void lab.offsetHeight;
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  return [0.5, 0.95].map((share) => times[Math.floor(share * times.length)].toFixed(1));
}

/** @param {import("playwright-core").Browser} browser */
export async function latency(browser) {
  console.log("\nMilliseconds at 1280×720 (a frame is 16.7)\n");
  console.log("| Link | First chart | Slider | Median | 95th percentile |\n|---|--:|---|--:|--:|");
  for (const [link, slider] of DRAGS) {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 720 },
      reducedMotion: "reduce",
    });
    await page.addInitScript(() =>
      addEventListener("result", () => performance.mark("chart"), { once: true }),
    );
    await page.goto(`${SINGLE_FILE}#${link}`);
    const opened = await page.waitForFunction(
      () => performance.getEntriesByName("chart")[0]?.startTime,
    );
    const cells = [
      link ? `\`${link}\`` : "defaults",
      Math.round(await opened.jsonValue()),
      slider,
      ...(await page.evaluate(drag, slider)),
    ];
    console.log(`| ${cells.join(" | ")} |`);
    await page.close();
  }
}
