/** The size of the single file, and how soon it shows its first chart. */

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";

import { SINGLE_FILE } from "../lib/browser.js";
import { firstChart, NEW_TAB_MS, watch } from "./latency.js";

const ROUNDS = 5;
const PHONE = { megabits: 10, slowdown: 4 };

/**
 * The median milliseconds, each in a new tab with nothing cached.
 * @param {import("playwright-core").Browser} browser
 * @param {string} address
 * @param {typeof PHONE} [limits]
 */
async function timeOpening(browser, address, limits) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.addInitScript(watch);
    await page.waitForTimeout(NEW_TAB_MS);
    if (limits) {
      const tools = await page.context().newCDPSession(page);
      await tools.send("Emulation.setCPUThrottlingRate", { rate: limits.slowdown });
      await tools.send("Network.enable");
      await tools.send("Network.emulateNetworkConditions", {
        offline: false,
        latency: 0,
        downloadThroughput: (limits.megabits * 1e6) / 8,
        uploadThroughput: -1,
      });
    }
    await page.goto(address);
    times.push(await firstChart(page));
    await page.close();
  }
  return Math.round(times.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)]);
}

/** @param {import("playwright-core").Browser} browser */
export async function opening(browser) {
  const zipped = gzipSync(readFileSync(new URL(SINGLE_FILE)));
  const server = createServer((_, response) => {
    response
      .writeHead(200, { "content-type": "text/html", "content-encoding": "gzip" })
      .end(zipped);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const slowly = await timeOpening(browser, `http://127.0.0.1:${port}/`, PHONE);
  server.close().closeAllConnections();

  console.log("\n| The single file | Measured | Limit |\n|---|--:|--:|");
  console.log(`| Gzipped, in kB | ${Math.round(zipped.length / 1000)} | 700 |`);
  console.log(
    `| First chart over 10 Mbit/s, on a processor slowed four times, in ms | ${slowly} | 1,200 |`,
  );
  console.log(
    `| First chart from disk, in ms | ${await timeOpening(browser, SINGLE_FILE)} | 300 |`,
  );
}
