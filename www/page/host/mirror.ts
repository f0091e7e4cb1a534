/** Speaker view runs copies of the deck. This carries a change in one to the audience's window. */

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

export class Mirror {
  readonly #channel: BroadcastChannel | undefined;
  readonly #lab: Element;
  /** An app is known by the link that it opened with, which changes as it is used. */
  readonly #link: string;
  readonly #sends = isSpeakerView();

  constructor(lab: Element, onChange: (snapshot: Snapshot) => void, signal: AbortSignal) {
    this.#lab = lab;
    this.#link = lab.hasAttribute("app") ? location.search + location.hash : "";
    try {
      this.#channel = new BroadcastChannel("likelihood-lab");
    } catch {
      // A sandboxed frame may have no channel, and could reach nobody through one.
      return;
    }
    this.#channel.onmessage = ({ data }: MessageEvent<{ key: string; snapshot: Snapshot }>) => {
      if (data.key === this.#key()) onChange(data.snapshot);
    };
    signal.addEventListener("abort", () => this.#channel?.close());
  }

  send(snapshot: () => Snapshot): void {
    if (this.#sends) this.#channel?.postMessage({ key: this.#key(), snapshot: snapshot() });
  }

  #key(): string {
    const index = [...document.querySelectorAll("likelihood-lab")].findIndex(
      (lab) => lab === this.#lab,
    );
    return `${location.pathname}${this.#link} ${String(index)}`;
  }
}
