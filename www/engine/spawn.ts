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
    url ??= trusted(URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" })));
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

interface Rules {
  createScriptURL: (address: string) => string;
}

interface TrustedTypes {
  createPolicy: (name: string, rules: Rules) => Rules;
}

/** A page that requires Trusted Types starts a worker only from an address that a policy vouches for. */
function trusted(address: string): string {
  const { trustedTypes } = globalThis as { trustedTypes?: TrustedTypes };
  const rules: Rules = { createScriptURL: () => address };
  return (trustedTypes?.createPolicy("likelihood-lab", rules) ?? rules).createScriptURL(address);
}
