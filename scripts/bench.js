/** npm run bench [-- FILTER]: with a filter, only the races with NumPy that match it, or "latency". */

import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";

import { build } from "./lib/build.js";

await build();
const { launch, SINGLE_FILE } = await import("./lib/browser.js");
const { againstNumPy, twoWorkers } = await import("../bench/throughput.js");
const { latency } = await import("../bench/latency.js");

const filter = process.argv[2] ?? "";
const browser = await launch();
const kilobytes = Math.round(gzipSync(readFileSync(new URL(SINGLE_FILE))).length / 1000);
console.log(
  `\nChromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}; ${kilobytes} kB gzipped`,
);

const page = await browser.newPage();
await page.goto(SINGLE_FILE);
if (filter !== "latency") await againstNumPy(page, filter);
if (!filter) await twoWorkers(page);
if (!filter || filter === "latency") await latency(browser);
await browser.close();
