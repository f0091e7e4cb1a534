/** The app's own data, kept for as long as its tab is open so that a reload loses nothing. */

import { OwnData } from "../engine/own-data.js";

/** Every file on a disk shares one storage. */
const key = (): string => `likelihood-lab data ${location.pathname}`;
/** Browsers store a few megabytes. Larger data came from a file, which is still there. */
const MOST_KEPT = 1e6;

let kept: OwnData | undefined;

export function recallData(): OwnData | undefined {
  const text = attempt(() => sessionStorage.getItem(key()));
  return typeof text === "string" ? (kept = new OwnData(text)) : undefined;
}

export function keepData(data: OwnData | undefined): void {
  if (data === kept) return;
  kept = data;
  attempt(() => {
    sessionStorage.removeItem(key());
    if (typeof data?.content === "string" && data.content.length <= MOST_KEPT)
      sessionStorage.setItem(key(), data.content);
  });
}

/** A sandboxed page has no storage. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
