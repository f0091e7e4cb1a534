/** A worker: runs one range of trials at a time, or surveys large data. */

import { initSync, Run, Sheet } from "../generated/core.js";
import { toText } from "./own-data.js";
import type { Reply, Request } from "./protocol.js";

let current: { job: number; run: Run } | undefined;
let sheet: Sheet | undefined;

function answer(request: Request): Reply {
  if ("module" in request) {
    initSync(request);
    return "ready";
  }
  if ("surveyOf" in request) {
    if (request.content !== undefined || !sheet) {
      sheet?.free();
      sheet = new Sheet(toText(request.content ?? ""));
    }
    const run = new Run(request.surveyOf);
    const survey = sheet.survey(run);
    run.free();
    return { survey };
  }
  if (current?.job !== request.job) {
    current?.run.free();
    current = { job: request.job, run: new Run(request.settings) };
    if (request.survey) current.run.accept(request.survey);
  }
  const start = performance.now();
  const tally = current.run.simulate(request.range.first, request.range.count);
  return { tally, milliseconds: performance.now() - start };
}

onmessage = ({ data }: MessageEvent<Request>) => {
  try {
    postMessage(answer(data));
  } catch (error) {
    postMessage({ failure: String(error) } satisfies Reply);
  }
};
