/** Speaker view runs copies of the deck. This keeps them and the audience's window in step. */

import type { Content } from "../../engine/own-data.js";

export interface Snapshot {
  settings: [string, string][];
  data: Content | undefined;
  lesson: [name: string, index: number, isRevealed: boolean] | undefined;
}

/** What reveal.js, Quarto and Marp add to the address of their copies. */
const SPEAKER_VIEW = /[?&](receiver|view=presenter)\b/;

function isSpeakerView(): boolean {
  // A file cannot read the address of the deck around it, but speaker view nests it twice.
  const isNestedFile = location.protocol === "file:" && parent !== top;
  return (
    isNestedFile ||
    [location.search, document.referrer].some((address) => SPEAKER_VIEW.test(address))
  );
}

interface Message {
  key: string;
  isFromSpeaker: boolean;
  /** A speaker's copy first sends none, to ask for the audience's. */
  snapshot: Snapshot | undefined;
}

export class Mirror {
  /** Whether the user has touched this copy, which only then speaks for the others. */
  isInUse = false;
  readonly #channel: BroadcastChannel | undefined;
  readonly #lab: Element;
  readonly #snapshot: () => Snapshot;
  /** An app is known by the link that it opened with, which changes as it is used. */
  readonly #link: string;
  readonly #isSpeaker = isSpeakerView();
  #hasSpeaker = false;

  constructor(
    lab: Element,
    snapshot: () => Snapshot,
    follow: (snapshot: Snapshot) => void,
    signal: AbortSignal,
  ) {
    [this.#lab, this.#snapshot] = [lab, snapshot];
    this.#link = lab.hasAttribute("app") ? location.search + location.hash : "";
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
      this.isInUse &&= !data.snapshot;
      if (data.snapshot) follow(data.snapshot);
      else this.send();
    };
    if (this.#isSpeaker) this.#post(undefined);
    signal.addEventListener("abort", () => this.#channel?.close());
  }

  send(): void {
    if (this.isInUse && (this.#isSpeaker || this.#hasSpeaker)) this.#post(this.#snapshot());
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
