/** Speaker view runs copies of the deck. This keeps them and the audience's window in step. */

import { type Content, OwnData } from "../../engine/own-data.js";
import type { Pairs } from "../../state/pairs.js";
import type { Place, State } from "../../state/state.js";
import type { Store } from "../../state/store.js";

interface Snapshot {
  settings: Pairs;
  data: Content | undefined;
  place: Place | undefined;
}

interface Message {
  key: string;
  isFromSpeaker: boolean;
  /** A speaker's copy first sends none, to ask for the audience's. */
  snapshot: Snapshot | undefined;
}

/** What reveal.js, Quarto and Marp add to the address of their copies. */
const SPEAKER_VIEW = /[?&](receiver|view=presenter)\b/;

function isSpeakerView(): boolean {
  // A file cannot read the address of the deck around it, but speaker view nests it twice.
  const isNestedFile = location.protocol === "file:" && parent !== top;
  const addresses = [location.search, document.referrer];
  return (
    isNestedFile || addresses.some((address) => SPEAKER_VIEW.test(address)) || hasTwinInOpener()
  );
}

/** A frame from another site cannot either, but speaker view is opened by a deck that holds its twin. */
function hasTwinInOpener(): boolean {
  const deck = parent === window ? null : (top?.opener as Window | null);
  const isTwin = (index: number): boolean => {
    try {
      return deck?.[index]?.location.href === location.href;
    } catch {
      return false;
    }
  };
  return Array.from({ length: deck?.length ?? 0 }, (_, index) => index).some(isTwin);
}

export class Mirror {
  readonly #channel: BroadcastChannel | undefined;
  readonly #lab: Element;
  readonly #store: Store;
  /** An app is known by the link that it opened with. */
  readonly #link: string;
  readonly #isSpeaker = isSpeakerView();
  #hasSpeaker = false;
  /** Whether the user has touched this copy, which only then speaks for the others. */
  #isInUse = false;

  constructor(lab: Element, area: Element, store: Store, signal: AbortSignal) {
    [this.#lab, this.#store] = [lab, store];
    this.#link = lab.hasAttribute("app") ? location.search + location.hash : "";
    for (const type of ["pointerdown", "keydown", "input", "change", "click", "drop", "tally"])
      area.addEventListener(type, () => (this.#isInUse = true), { signal, capture: true });
    try {
      this.#channel = new BroadcastChannel("likelihood-lab");
    } catch {
      // A sandboxed frame may have no channel, and could reach nobody through one.
      return;
    }
    this.#channel.onmessage = ({ data }: MessageEvent<Message>) => {
      // Two ordinary tabs of one page leave each other alone.
      if (data.key !== this.#key() || !(data.isFromSpeaker || this.#isSpeaker)) return;
      this.#hasSpeaker = true;
      this.#isInUse &&= !data.snapshot;
      if (data.snapshot) store.apply({ state: following(store.state, data.snapshot) });
      else this.send();
    };
    if (this.#isSpeaker) this.#post(undefined);
    signal.addEventListener("abort", () => this.#channel?.close());
  }

  send(): void {
    if (!this.#isInUse || !(this.#isSpeaker || this.#hasSpeaker)) return;
    const { shown, lesson } = this.#store.state;
    const place = lesson && {
      name: lesson.name,
      index: lesson.index,
      isRevealed: lesson.isRevealed,
    };
    this.#post({ settings: shown.settings, data: shown.data?.content, place });
  }

  #post(snapshot: Snapshot | undefined): void {
    this.#channel?.postMessage({
      key: this.#key(),
      isFromSpeaker: this.#isSpeaker,
      snapshot,
    } satisfies Message);
  }

  #key(): string {
    const index = [...document.querySelectorAll("likelihood-lab")].findIndex(
      (lab) => lab === this.#lab,
    );
    return `${location.pathname}${this.#link} ${String(index)}`;
  }
}

function following(state: State, { settings, data: content, place }: Snapshot): State {
  const { shown, lesson, scenes } = state;
  const isKnown = content === undefined || content === shown.data?.content;
  const data = isKnown ? (content === undefined ? undefined : shown.data) : new OwnData(content);
  const source = lesson?.source ?? "[]";
  return {
    ...state,
    shown: { settings, data },
    own: isKnown ? state.own : { settings, data },
    lesson: place && { scenes, source, ...lesson, ...place, ...(!isKnown && { replaced: source }) },
  };
}
