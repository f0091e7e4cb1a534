/** One element's state over time: from its attributes, in the address, and across reloads. */

import { Address, readLink } from "./address.js";
import { keep, type Kept, recall } from "./kept.js";
import { opened, type Sources, withAttributes } from "./opening.js";
import { BLANK, type Change, type State } from "./state.js";
import type { Store } from "./store.js";

export interface Setting {
  /** Tells the element from others in the tab, and stays the same when its page is rebuilt. */
  key: string;
  /** An app fills its page. Another element starts afresh on reload, unless it holds entered data. */
  isApp: boolean;
  /** Whether the app's address is the one that the user sees. */
  ownsAddress: boolean;
  /** A deck may replace its slides with copies, which then take over. */
  isInDeck: boolean;
  sources: () => Omit<Sources, "link">;
  start: () => string;
}

/** The latest state of each element in a deck, by key. */
const inDecks = new Map<string, State>();

export class Session {
  readonly #setting: Setting;
  /** The latest state that the core could show. */
  #shown: State | undefined;
  #kept: Kept | undefined;
  #live: { store: Store; address: Address | undefined; state: State } | undefined;
  /** A link stays as it was typed, mistakes included, until the user changes something. */
  #isAsOpened = true;
  #isOpening = false;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  get sources(): Sources {
    const { isApp, sources, start } = this.#setting;
    return { ...sources(), link: isApp ? { pairs: readLink(), start: start() } : undefined };
  }

  /** Reads what an earlier load of the page has kept. */
  async load(): Promise<void> {
    const { key, isInDeck } = this.#setting;
    this.#shown ??= isInDeck ? inDecks.get(key) : undefined;
    if (!this.#shown) this.#kept = await recall(key);
  }

  /** Gives a new store its first state, and returns whether that is an earlier one. */
  attach(store: Store, signal: AbortSignal): boolean {
    const onNewLink = (): void => {
      this.#open(opened(this.sources, store.state));
    };
    const address = this.#setting.ownsAddress ? new Address(onNewLink, signal) : undefined;
    this.#live = { store, address, state: BLANK };
    signal.addEventListener("abort", () => (this.#live = undefined));
    document.addEventListener("visibilitychange", this.save, { signal });

    const kept = this.#kept;
    this.#kept = undefined;
    // A reload fixes its address before the page has written its last change there.
    const isCurrent =
      kept?.address === this.#address() || (kept?.address !== undefined && isReload());
    const resumed = this.#shown ?? (isCurrent ? kept.state : undefined);
    const change = resumed ? { state: resumed } : opened(this.sources, kept?.state ?? BLANK);
    this.#open({ ...change, problems: [...(change.problems ?? []), ...(kept?.problems ?? [])] });
    if (resumed) {
      this.#isAsOpened = false;
      address?.follow(store.state, store.state);
    }
    return resumed !== undefined;
  }

  onAttributes(names: string[]): void {
    const store = this.#live?.store;
    store?.apply(withAttributes(this.sources, store.state, names));
  }

  onState(state: State): void {
    if (!this.#live) return;
    const from = this.#live.state;
    this.#live.state = state;
    this.#isAsOpened = this.#isOpening;
    if (!this.#isOpening) this.#live.address?.follow(from, state);
    // Large data take a while to write, so that cannot wait for the page to close.
    if (!this.#isOpening && state.own?.data !== from.own?.data) this.save();
  }

  onShown(state: State): void {
    this.#shown = state;
    if (this.#setting.isInDeck) inDecks.set(this.#setting.key, state);
  }

  readonly save = (): void => {
    const state = this.#live?.state;
    if (!state || !(this.#setting.isApp || state.history.length > 0)) return;
    const followsLink = this.#isAsOpened || this.#live?.address?.isUnread;
    keep(this.#setting.key, state, followsLink ? undefined : this.#address());
  };

  #address(): string {
    return this.#setting.isApp ? location.search + location.hash : "";
  }

  #open(change: Change): void {
    this.#isOpening = true;
    this.#live?.store.apply(change);
    this.#isOpening = false;
  }
}

function isReload(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload";
}
