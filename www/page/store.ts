/** The current settings with their trials, and the single way to change them. */

import { Job } from "../engine/job.js";
import { start } from "../engine/pool.js";
import type { Edit } from "../generated/catalog.js";
import { Run } from "../generated/core.js";

export interface Listener {
  onSettings: () => void;
  onTrials: () => void;
  onFailure: (error: unknown) => void;
}

export class Store {
  run: Run;
  readonly #listener: Listener;
  #job: Job | undefined;

  constructor(listener: Listener) {
    this.#listener = listener;
    this.run = new Run([]);
  }

  get isRunning(): boolean {
    return this.run.finished < this.run.target;
  }

  edit(edits: readonly Edit[]): void {
    this.#adopt(() => this.run.revised(edits));
  }

  /** Forgets earlier choices. */
  reset(edits: readonly Edit[]): void {
    this.#adopt(() => new Run(edits));
  }

  /** Settles for the trials finished so far, so that the link still gives what is on screen. */
  stop(): void {
    this.edit([["trials", String(this.run.finished)]]);
  }

  dispose(): void {
    this.#job?.cancel();
    this.run.free();
  }

  #adopt(next: () => Run): void {
    try {
      const run = next();
      this.dispose();
      this.run = run;
      this.#listener.onSettings();
      this.#job = new Job(run, this.#listener.onTrials);
      start(this.#job).catch(this.#listener.onFailure);
    } catch (error) {
      this.#listener.onFailure(error);
    }
  }
}
