/** The strip that leads through a lesson, one step at a time. */

import { button, make, setText } from "../dom.js";
import type { Lesson, Step } from "./lesson.js";

export class Guide {
  lesson: Lesson | undefined;
  /** Counted from 0. */
  index = 0;
  #isRevealed = false;
  readonly #onMove: () => void;
  readonly #place = make("p", { class: "place" });
  readonly #text = make("span");
  readonly #answer = make("strong");
  readonly #back = button("Back", () => {
    this.move(-1);
  });
  readonly #next = button(
    "Next",
    () => {
      this.move(1);
    },
    { class: "primary" },
  );
  readonly element = make(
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
    button(
      "×",
      () => {
        this.#leave();
      },
      { "aria-label": "Leave the lesson" },
    ),
  );

  /** `onMove` is called when the user goes to another step, reveals or hides its answer, or leaves. */
  constructor(onMove: () => void) {
    this.#onMove = onMove;
  }

  get step(): Step | undefined {
    return this.lesson?.steps[this.index];
  }

  get settings(): Map<string, string> | undefined {
    return this.#isRevealed ? this.step?.revealed : this.step?.settings;
  }

  get showsAnswer(): boolean {
    return Boolean(this.step?.answer) && this.#isRevealed;
  }

  get hidesAnswer(): boolean {
    return Boolean(this.step?.answer) && !this.#isRevealed;
  }

  show(lesson: Lesson | undefined, index = 0, isRevealed = false): void {
    [this.lesson, this.index, this.#isRevealed] = [lesson, index, isRevealed];
    this.element.hidden = !lesson;
    if (!lesson || !this.step) return;
    const isLast = index === lesson.steps.length - 1;
    setText(
      this.#place,
      `${lesson.title} · ${String(index + 1)} of ${String(lesson.steps.length)}`,
    );
    setText(this.#text, this.step.text);
    setText(this.#answer, isRevealed ? this.step.answer : "");
    setText(this.#next, this.hidesAnswer ? "Reveal" : "Next");
    // Not `disabled`, which would drop the focus.
    this.#back.ariaDisabled = String(index === 0 && !isRevealed);
    this.#next.ariaDisabled = String(isLast && !this.hidesAnswer);
  }

  /** Revealing an answer counts as a move of its own. */
  move(direction: 1 | -1): void {
    const flips = Boolean(this.step?.answer) && this.#isRevealed === direction < 0;
    const index = flips ? this.index : this.index + direction;
    const step = this.lesson?.steps[index];
    if (!step) return;
    this.show(this.lesson, index, step.answer !== "" && direction > 0 === flips);
    this.#onMove();
  }

  #leave(): void {
    this.show(undefined);
    this.#onMove();
  }
}
