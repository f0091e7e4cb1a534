/** The app's address, which follows the state and leads it on Back, Forward or a new link. */

import { READING_NAMES, SETTING_NAMES } from "../generated/catalog.js";
import { LEFT_OUT } from "./data.js";
import { linkFor, OPTION_NAMES } from "./opening.js";
import { merged, only, type Pairs, parsePairs, printPairs, valueOf, without } from "./pairs.js";
import { sceneOf, type State } from "./state.js";

/** WebKit refuses more than 100 changes of address in 10 seconds, so a drag is written in steps. */
const WRITE_EVERY_MS = 200;
const WRITES_IN_A_BURST = 6;
/** Added to links by mail and social sites. */
const TRACKING = /^(utm_.*|fbclid|gclid)$/;
const NAMES = [...SETTING_NAMES, ...OPTION_NAMES];

/** The pairs after `?`, overridden by those after `#`. Hosts put names of their own after `?`. */
export function readLink(): Pairs {
  const typed = parsePairs(location.hash.slice(1)).filter(([name]) => !TRACKING.test(name));
  return merged(only(parsePairs(location.search.slice(1)), NAMES), typed);
}

export class Address {
  /** As it was last read or written. */
  #known = location.href;
  #pending: Pairs | undefined;
  #timer: number | undefined;
  /** When the writes so far will have been paid for, at one in each interval. */
  #busyUntil = 0;

  constructor(onNewLink: () => void, signal: AbortSignal) {
    const check = (): void => {
      if (!this.isUnread) return;
      this.#known = location.href;
      this.#pending = undefined;
      onNewLink();
    };
    for (const type of ["popstate", "hashchange"]) window.addEventListener(type, check, { signal });
    signal.addEventListener("abort", () => {
      this.#flush();
    });
  }

  /** Whether the user has changed the address, and the event for that is still to come. */
  get isUnread(): boolean {
    return location.href !== this.#known;
  }

  /** Another scene or lesson is a new entry in the browser's history. */
  follow(from: State, to: State): void {
    const page = ({ lesson, shown }: State): string =>
      lesson ? `lesson ${lesson.name}` : sceneOf(shown.settings);
    if (page(from) !== page(to)) {
      this.#flush();
      this.#write(pairsOf(to), "pushState");
      return;
    }
    this.#pending = pairsOf(to);
    const wait = this.#busyUntil - WRITES_IN_A_BURST * WRITE_EVERY_MS - performance.now();
    if (wait <= 0) this.#flush();
    else this.#timer ??= window.setTimeout(this.#flush, wait);
  }

  readonly #flush = (): void => {
    clearTimeout(this.#timer);
    if (this.#pending) this.#write(this.#pending, "replaceState");
    this.#pending = this.#timer = undefined;
  };

  #write(pairs: Pairs, method: "pushState" | "replaceState"): void {
    const address = new URL(location.href);
    const isOurs = (pair: string): boolean => only(parsePairs(pair), NAMES).length > 0;
    const hosts = address.search.slice(1).split("&");
    address.search = hosts.filter((pair) => !isOurs(pair)).join("&");
    address.hash = printPairs(pairs);
    if (this.isUnread || address.href === this.#known) return;
    this.#busyUntil = Math.max(this.#busyUntil, performance.now()) + WRITE_EVERY_MS;
    try {
      history[method](history.state, "", address);
      this.#known = location.href;
    } catch {
      // A sandboxed page may not change its address.
    }
  }
}

/** The user's data stay in a link that they came in, and enter no other. Nor do their headings. */
function pairsOf(state: State): Pairs {
  const { settings, data } = state.shown;
  const linked = valueOf(readLink(), "data");
  if (!data || (state.lesson && data !== state.own?.data)) return linkFor(state, settings, []);
  if (linked === data.content) return linkFor(state, settings, [["data", linked]]);
  return linkFor(state, without(settings, [...READING_NAMES, "example"]), [LEFT_OUT]);
}
