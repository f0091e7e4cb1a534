/** npm run bench [-- PART [FILTER]]: one part, and of it only the cases that contain the filter. */

import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";

import { build } from "./lib/build.js";
import { fail } from "./lib/shell.js";

await build();
const { launch, SINGLE_FILE } = await import("./lib/browser.js");
const { againstNumPy, twoWorkers } = await import("./bench/throughput.js");
const { latency } = await import("./bench/latency.js");
const { dataImport } = await import("./bench/data.js");
const { exportTimes } = await import("./bench/exports.js");
const { againstJavaScript } = await import("./bench/peers.js");
const { scaling } = await import("./bench/scaling.js");

const [chosen, filter = ""] = process.argv.slice(2);
const browser = await launch();
const kilobytes = Math.round(gzipSync(readFileSync(new URL(SINGLE_FILE))).length / 1000);
console.log(
  `\nChromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}; ${kilobytes} kB gzipped`,
);

const page = await browser.newPage();
await page.goto(SINGLE_FILE);
/** @type {Record<string, () => Promise<void>>} */
const PARTS = {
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
