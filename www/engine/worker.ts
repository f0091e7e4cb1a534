/** A worker: runs one range of trials at a time. */

import { initSync, Run } from "../generated/core.js";
import type { Reply, Request } from "./protocol.js";

let current: { job: number; run: Run } | undefined;

function answer(request: Request): Reply {
  if ("module" in request) {
    initSync(request);
    return "ready";
  }
  if (current?.job !== request.job) {
    current?.run.free();
    current = { job: request.job, run: new Run(request.settings) };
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
