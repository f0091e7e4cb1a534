/** The buttons that add, clear and redraw trials. */

import { freshSeed } from "../generated/core.js";
import { button, make, setText } from "./dom.js";
import type { Store } from "./store.js";

/** Play adds single trials slowly enough to follow, and then ever more at once. */
const SLOW_TRIALS = 8;
const SLOW_STEP_MS = 600;
const STEP_MS = 140;
const GROWTH = 0.1;

export class Actions {
  readonly element: HTMLElement;
  /** Where Play stops. */
  lastTrial = 0;
  readonly #store: Store;
  readonly #play: HTMLButtonElement;
  #timer: number | undefined;

  constructor(store: Store) {
    this.#store = store;
    const stopping = (action: () => void) => (): void => {
      this.pause();
      action();
    };
    const add = (more: number): HTMLButtonElement =>
      button(
        `+${String(more)}`,
        stopping(() => {
          this.#setTrials(store.run.target + more);
        }),
      );
    this.#play = button(
      "Play",
      () => {
        this.#toggle();
      },
      { class: "primary wide" },
    );
    this.element = make(
      "div",
      { class: "actions" },
      add(1),
      add(100),
      button(
        "Clear",
        stopping(() => {
          this.#setTrials(0);
        }),
      ),
      this.#play,
      button(
        "New sample",
        () => {
          store.edit([["seed", String(freshSeed())]]);
        },
        { class: "wide" },
      ),
    );
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    setText(this.#play, "Play");
  }

  #toggle(): void {
    if (this.#timer !== undefined) {
      this.pause();
      return;
    }
    setText(this.#play, "Pause");
    if (this.#store.run.target >= this.lastTrial) this.#setTrials(0);
    this.#step();
  }

  #step(): void {
    const trials = this.#store.run.target;
    if (trials >= this.lastTrial) {
      this.pause();
      return;
    }
    const more = Math.max(1, Number((trials * GROWTH).toPrecision(1)));
    if (!this.#store.isRunning)
      this.#setTrials(Math.min(trials + Math.floor(more), this.lastTrial));
    this.#timer = window.setTimeout(
      () => {
        this.#step();
      },
      trials < SLOW_TRIALS ? SLOW_STEP_MS : STEP_MS,
    );
  }

  /** Also lets the opened trial follow the newest one again. */
  #setTrials(trials: number): void {
    this.#store.edit([
      ["trials", String(trials)],
      ["trial", null],
    ]);
  }
}
