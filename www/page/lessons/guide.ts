/** The strip that leads through a lesson, one step at a time. */

import { type Lesson, nextPlace } from "../../state/lesson.js";
import type { Place } from "../../state/state.js";
import { button, make, setText } from "../dom.js";

interface Commands {
  move: (direction: 1 | -1) => unknown;
  leave: () => void;
}

export class Guide {
  readonly element: HTMLElement;
  readonly #place = make("p", { class: "place" });
  readonly #text = make("span");
  readonly #answer = make("strong");
  readonly #back: HTMLButtonElement;
  readonly #next: HTMLButtonElement;

  constructor({ move, leave }: Commands) {
    this.#back = button("Back", () => move(-1));
    this.#next = button("Next", () => move(1), { class: "primary" });
    this.element = make(
      "section",
      { class: "guide", "aria-label": "Lesson", hidden: "" },
      make(
        "div",
        { "aria-live": "polite" },
        this.#place,
        make("p", {}, this.#text, " ", this.#answer),
      ),
      this.#back,
      this.#next,
      button("×", leave, { "aria-label": "Leave the lesson" }),
    );
  }

  show(lesson: Lesson | undefined, place: Place | undefined): void {
    const step = place && lesson?.steps[place.index];
    this.element.hidden = !step;
    if (!lesson || !step) return;
    const { index, isRevealed } = place;
    setText(
      this.#place,
      `${lesson.title} · ${String(index + 1)} of ${String(lesson.steps.length)}`,
    );
    setText(this.#text, step.text);
    setText(this.#answer, isRevealed ? step.answer : "");
    // Paper has no Reveal, so a covered step is printed with its picture and its answer.
    this.#answer.dataset.printed = step.isCovered && !isRevealed ? step.answer : "";
    setText(this.#next, step.answer && !isRevealed ? "Reveal" : "Next");
    // Not `disabled`, which would drop the focus.
    this.#back.ariaDisabled = String(!nextPlace(lesson, place, -1));
    this.#next.ariaDisabled = String(!nextPlace(lesson, place, 1));
  }
}
