/** Notices about bad input, and the progress of a long run. */

import type { Answer } from "../generated/catalog.js";
import { button, make, setText } from "./dom.js";

export class Notice {
  readonly #text = make("p");
  readonly #answers = make("div", { class: "answers" });
  readonly #onAnswer: (answer: Answer) => void;
  readonly element = make(
    "div",
    { class: "notice", role: "alert", hidden: "" },
    make("div", {}, this.#text, this.#answers),
    button("×", this.show.bind(this, [], []), { "aria-label": "Dismiss" }),
  );

  constructor(onAnswer: (answer: Answer) => void) {
    this.#onAnswer = onAnswer;
  }

  /** A question has a button for each answer. */
  show(messages: readonly string[], answers: readonly Answer[] = []): void {
    const choice = (answer: Answer): HTMLElement =>
      button(answer.label, this.#onAnswer.bind(undefined, answer), { class: "primary" });
    setText(this.#text, messages.join("\n"));
    this.#answers.replaceChildren(...answers.map(choice));
    this.#answers.hidden = answers.length === 0;
    this.element.hidden = messages.length === 0;
  }
}

/** A run that ends sooner than this would only make the bar flicker. */
const SHOW_AFTER_MS = 350;

export class ProgressView {
  readonly #bar = make("progress", { "aria-label": "Trials finished" });
  readonly #text = make("span");
  readonly element: HTMLElement;
  /** The trials are those of the first paint since then. */
  #start: { time: number; trials?: number } = { time: 0 };
  #timer: number | undefined;

  constructor(onStop: () => void) {
    this.element = make(
      "div",
      { class: "progress", hidden: "" },
      this.#text,
      this.#bar,
      button("Stop", onStop),
    );
  }

  /** `redraw` is called when the bar is due, in case no trials have come in by then. */
  restart(redraw: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(redraw, SHOW_AFTER_MS + 1);
    this.#start = { time: performance.now() };
  }

  update(finished: number, target: number): void {
    const elapsed = performance.now() - this.#start.time;
    const added = finished - (this.#start.trials ??= finished);
    if (finished === target) clearTimeout(this.#timer);
    this.element.hidden = finished === target || elapsed < SHOW_AFTER_MS;
    if (this.element.hidden) return;
    const left =
      added > 0
        ? `${duration(((elapsed / 1000) * (target - finished)) / added)} to go`
        : "starting";
    this.#bar.value = finished / target;
    setText(this.#text, `${String(Math.floor((100 * finished) / target))}%, ${left}`);
  }
}

function duration(seconds: number): string {
  const [unit, length] = seconds < 100 ? ["s", 1] : seconds < 6000 ? ["min", 60] : ["h", 3600];
  return `${String(Math.ceil(seconds / length))} ${unit}`;
}
