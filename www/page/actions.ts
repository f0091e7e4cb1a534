/** The buttons that step, rewind and play: through trials, or along a scene's own time. */

import type { Control } from "../generated/catalog.js";
import { freshSeed } from "../generated/core.js";
import { isSame } from "../state/data.js";
import type { Experiment, State } from "../state/state.js";
import { button, make, setText } from "./dom.js";
import { type Playhead, playheadOf } from "./playhead.js";
import type { Store } from "../state/store.js";

/** Play takes its first steps slowly enough to follow. */
const SLOW_STEPS = 8;
const SLOW_STEP_MS = 600;

export class Actions {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #next: HTMLButtonElement;
  readonly #leap: HTMLButtonElement;
  readonly #rewind: HTMLButtonElement;
  readonly #play: HTMLButtonElement;
  readonly #redraw: HTMLButtonElement;
  #playhead: Playhead | undefined;
  #timer: number | undefined;
  #isMoving = false;
  #shown: Experiment | undefined;

  constructor(store: Store) {
    this.#store = store;
    const mover = (to: (playhead: Playhead) => number): HTMLButtonElement =>
      button("+1", () => {
        this.pause();
        if (this.#playhead) this.#moveTo(to(this.#playhead));
      });
    this.#next = mover(({ position }) => position + 1);
    this.#leap = mover(({ position, leap }) => position + leap);
    this.#rewind = mover(() => 0);
    this.#play = button(
      "Play",
      () => {
        this.#toggle();
      },
      { class: "primary wide" },
    );
    const redraw = (): void => {
      store.edit([["seed", String(freshSeed())]]);
    };
    this.#redraw = button("New sample", redraw, { class: "wide" });
    this.element = make(
      "div",
      { class: "actions" },
      this.#next,
      this.#leap,
      this.#rewind,
      this.#play,
      this.#redraw,
    );
  }

  /** Whether the scene has anything to play. */
  get isUsable(): boolean {
    return this.#playhead !== undefined;
  }

  /** Any change that Play did not make pauses it. */
  onState({ shown }: State): void {
    if (!this.#isMoving && !(this.#shown && isSame(this.#shown, shown))) this.pause();
    this.#shown = shown;
  }

  update(controls: readonly Control[]): void {
    const playhead = playheadOf(controls);
    this.#playhead = playhead;
    if (!playhead) return;
    this.#redraw.hidden = !controls.some(({ name }) => name === "seed");
    setText(this.#next, `+${playhead.unit.toLocaleString("en")}`);
    setText(this.#leap, `+${(playhead.leap * playhead.unit).toLocaleString("en")}`);
    setText(this.#rewind, playhead.rewind);
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    setText(this.#play, "Play");
  }

  #toggle(): void {
    if (this.#timer !== undefined || !this.#playhead) {
      this.pause();
      return;
    }
    setText(this.#play, "Pause");
    if (this.#playhead.position >= this.#playhead.end) this.#moveTo(0);
    this.#step();
  }

  #step(): void {
    if (!this.#playhead || this.#playhead.position >= this.#playhead.end) {
      this.pause();
      return;
    }
    const { position, stride, end, stepMilliseconds, waitsForTrials } = this.#playhead;
    if (!(waitsForTrials && this.#store.isRunning)) this.#moveTo(Math.min(position + stride, end));
    this.#timer = window.setTimeout(
      () => {
        this.#step();
      },
      position < SLOW_STEPS ? SLOW_STEP_MS : stepMilliseconds,
    );
  }

  #moveTo(position: number): void {
    this.#isMoving = true;
    if (this.#playhead) this.#store.edit(this.#playhead.edits(position));
    this.#isMoving = false;
  }
}
