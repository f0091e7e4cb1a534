/** A worker: runs one range of trials at a time, or answers queries about large data. */

import { initSync, Run, type Sheet } from "../generated/core.js";
import { withoutData } from "./own-data.js";
import type { Reply, Request } from "./protocol.js";
import { answer, sheetOf } from "./queries.js";
import { sheetsOf } from "./workbook.js";

let current: { job: number; run: Run } | undefined;
let sheet: Sheet | undefined;

async function reply(request: Request): Promise<Reply> {
  if ("workbook" in request) return { sheets: await sheetsOf(request.workbook) };
  if ("module" in request) {
    initSync(request);
    return "ready";
  }
  if ("query" in request) {
    if (request.content !== undefined || !sheet) {
      sheet?.free();
      sheet = sheetOf(request.content ?? "");
    }
    return { answer: answer(sheet, request.query) };
  }
  if (current?.job !== request.job) {
    const { digest } = request;
    // Small data come among the settings, unless they were slow enough to need a digest.
    const settings = digest ? withoutData(request.settings) : request.settings;
    const run = current?.run.replaced(settings, digest) ?? new Run(settings, digest);
    current?.run.free();
    current = { job: request.job, run };
  }
  const start = performance.now();
  const tally = current.run.simulate(request.range.first, request.range.count);
  return { tally, milliseconds: performance.now() - start };
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    postMessage(await reply(data));
  } catch (error) {
    postMessage({ failure: String(error) } satisfies Reply);
  }
};
