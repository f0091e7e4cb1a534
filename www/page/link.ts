/** Settings to and from the page's address. */

/** WebKit refuses more than 100 changes of address in 10 seconds. */
const WRITE_EVERY_MS = 200;
/** Added to links by mail and social sites. */
const TRACKING = /^(utm_.*|fbclid|gclid)$/;

let pending: string | undefined;

export function parsePairs(text: string): [string, string][] {
  // A plus sign is an exponent's, as in 1e+5, except between the names of controls.
  return [...new URLSearchParams(text.trim().replace(/(?<=\d[eE])\+/g, "%2B"))];
}

/** The pairs after `?`, overridden by those after `#`. */
export function readLink(): Map<string, string> {
  const pairs = [location.search, location.hash].flatMap((part) => parsePairs(part.slice(1)));
  return new Map(pairs.filter(([name]) => !TRACKING.test(name)));
}

export function writeLink(pairs: [string, string][]): void {
  if (pending === undefined) setTimeout(flush, WRITE_EVERY_MS);
  pending = new URLSearchParams(pairs).toString();
}

/** Forgets a write that has not happened yet, so that it cannot undo the user's own address. */
export function dropWrite(): void {
  pending = undefined;
}

function flush(): void {
  if (pending === undefined) return;
  const address = new URL(location.href);
  address.search = "";
  address.hash = pending;
  pending = undefined;
  try {
    history.replaceState(history.state, "", address);
  } catch {
    // A sandboxed frame may not change its address, and nobody can see it there.
  }
}
