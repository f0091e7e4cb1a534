/** Starting a worker, where the page may have any. */

import workerSource from "inlined:worker";

import { loadCore } from "./load.js";
import type { Request } from "./protocol.js";

let isAllowed = typeof Worker !== "undefined";
let url: string | undefined;

export function canSpawn(): boolean {
  return isAllowed;
}

/** Call it when a worker fails before it is ready, which is how most browsers forbid one. */
export function stopSpawning(): void {
  isAllowed = false;
}

/** Its first message is "ready". */
export function spawn(): Worker | undefined {
  if (!isAllowed) return undefined;
  try {
    url ??= URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
    const worker = new Worker(url);
    void loadCore().then((module) => {
      worker.postMessage({ module } satisfies Request);
    });
    return worker;
  } catch {
    // WebKit throws instead.
    stopSpawning();
    return undefined;
  }
}
