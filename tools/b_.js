/** npm run bench [-- PART [FILTER]]: one part, and of it only the cases that contain the filter. */

import { cpus } from "node:os";

import { build } from "./lib/build.js";
import { fail } from "./lib/shell.js";

const { launch, SINGLE_FILE } = await import("./lib/browser.js");
const { againstNumPy, twoWorkers } = await import("./bench/throughput.js");
const { latency } = await import("./bench/latency.js");
const { dataImport } = await import("./bench/data.js");
const { exportTimes } = await import("./bench/exports.js");
const { againstJavaScript } = await import("./bench/peers.js");
const { opening } = await import("./bench/opening.js");
const { abortTimes } = await import("./bench/abort.js");
const { scaling } = await import("./bench/scaling.js");

const [chosen, filter = ""] = process.argv.slice(2);
const browser = await launch();
console.log(`\nChromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);

const page = await browser.newPage();
await page.goto(SINGLE_FILE);
/** @type {Record<string, () => Promise<void>>} */
const PARTS = {
  opening: () => opening(browser),
  abort: () => abortTimes(page),
  numpy: () => againstNumPy(page, filter),
  workers: () => twoWorkers(page),
  peers: () => againstJavaScript(page),
  scaling: () => scaling(browser),
  latency: () => latency(browser, filter),
  import: () => dataImport(browser),
  export: () => exportTimes(browser),
};
if (chosen && !(chosen in PARTS)) fail(`The parts are ${Object.keys(PARTS).join(", ")}.`);
for (const part of chosen ? [PARTS[chosen]] : Object.values(PARTS)) await part();
await browser.close();
