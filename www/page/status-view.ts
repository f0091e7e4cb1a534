/** Notices about bad input, and the progress of a long run. */

import { button, make, setText } from "./dom.js";

export class Notice {
  readonly #text = make("p");
  readonly element = make(
    "div",
    { class: "notice", role: "alert", hidden: "" },
    this.#text,
    button(
      "×",
      () => {
        this.show([]);
      },
      { "aria-label": "Dismiss" },
    ),
  );

  show(messages: readonly string[]): void {
    setText(this.#text, messages.join("\n"));
    this.element.hidden = messages.length === 0;
  }
}

/** A run that ends sooner than this would only make the bar flicker. */
const SHOW_AFTER_MS = 350;

export class ProgressView {
  readonly #bar = make("progress", { "aria-label": "Trials finished" });
  readonly #text = make("span");
  readonly element: HTMLElement;
  #start = { time: 0, trials: 0 };

  constructor(onStop: () => void) {
    this.element = make(
      "div",
      { class: "progress", hidden: "" },
      this.#text,
      this.#bar,
      button("Stop", onStop),
    );
  }

  restart(trials: number): void {
    this.#start = { time: performance.now(), trials };
  }

  update(finished: number, target: number): void {
    const elapsed = performance.now() - this.#start.time;
    this.element.hidden = finished === target || elapsed < SHOW_AFTER_MS;
    if (this.element.hidden) return;
    const secondsLeft =
      ((elapsed / 1000) * (target - finished)) / Math.max(finished - this.#start.trials, 1);
    this.#bar.value = finished / target;
    setText(
      this.#text,
      `${String(Math.floor((100 * finished) / target))}%, ${duration(secondsLeft)} to go`,
    );
  }
}

function duration(seconds: number): string {
  const [unit, length] = seconds < 100 ? ["s", 1] : seconds < 6000 ? ["min", 60] : ["h", 3600];
  return `${String(Math.ceil(seconds / length))} ${unit}`;
}
