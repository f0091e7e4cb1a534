/** Holds the page's state, and keeps the core's run and its trials in step with it. */

import { Job } from "../engine/job.js";
import { release } from "../engine/load.js";
import { spareCore, start } from "../engine/pool.js";
import { Setup } from "../engine/setup.js";
import type { Edit } from "../generated/catalog.js";
import type { Run } from "../generated/core.js";
import { BLANK, type Change, edited, settled, type State } from "./state.js";

export interface Listener {
  /** Called at once, with what was wrong besides the settings. */
  onState: (state: State, problems: readonly string[]) => void;
  onBusy: () => void;
  /** Called when there is a run to show, which for large data is later. */
  onSettings: () => void;
  onTrials: () => void;
  onFailure: (error: unknown) => void;
}

/** A hidden widget still finishes a run that takes no longer than this. */
const BRIEF_MS = 60;

export class Store {
  #state = BLANK;
  readonly #listener: Listener;
  /** Of the state. It waits while large data are read, and `current` is then an older one. */
  #latest: Setup | undefined;
  #reading: Setup | undefined;
  #setups: { current: Setup; shown: Setup } | undefined;
  /** Those whose runs have not been freed. */
  readonly #live = new Set<Setup>();
  #job: Job | undefined;
  #isPaused = false;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  get state(): State {
    return this.#state;
  }

  get setup(): Setup {
    return this.#started().current;
  }

  /** What the charts show: `setup`, or the last good one while its data have a fault. */
  get shown(): Setup {
    return this.#started().shown;
  }

  get hasSettings(): boolean {
    return this.#setups !== undefined;
  }

  get run(): Run {
    return this.setup.run;
  }

  get isReading(): boolean {
    return this.#latest !== this.#setups?.current;
  }

  get isRunning(): boolean {
    return this.isReading || !this.run.isComplete;
  }

  set isPaused(isPaused: boolean) {
    if (isPaused === this.#isPaused) return;
    this.#isPaused = isPaused;
    if (this.#setups) this.#work();
  }

  /** Runs the remaining trials on this thread, for at most about this long. */
  finishNow(milliseconds: number): void {
    if (this.isReading || !this.#setups) return;
    this.#job?.cancel();
    this.#job = new Job(this.setup, this.#listener.onTrials);
    this.#job.ended.catch(this.#listener.onFailure);
    this.#job.workHere(milliseconds);
    this.#work();
  }

  edit(edits: readonly Edit[]): void {
    this.apply(edited(this.#state, edits));
  }

  /** The single way to change the state. */
  apply(change: Change): void {
    try {
      const next = this.#setUp(change);
      this.#state = settled(change.state, next.chosen);
      this.#latest = next;
      spareCore();
      this.#job?.cancel();
      this.#listener.onState(this.#state, change.problems ?? []);
      if (!next.run.isWaiting) this.#adopt(next);
      else if (!this.#reading) this.#read().catch(this.#listener.onFailure);
      this.#releaseUnused();
    } catch (error) {
      this.#listener.onFailure(error);
    }
  }

  /** Settles for the trials finished so far, so that the link still gives what is on screen. */
  stop(): void {
    this.edit([["trials", String(this.run.finished)]]);
  }

  dispose(): void {
    this.#job?.cancel();
    this.#latest = this.#setups = undefined;
    this.#releaseUnused();
  }

  #setUp({ state: { shown }, edits = [] }: Change): Setup {
    const made = (setup: Setup): Setup => (this.#live.add(setup), setup);
    // Revising the latest run keeps whichever trials still count.
    const latest = shown.settings === this.#state.shown.settings ? this.#latest : undefined;
    const base = latest ?? made(new Setup(shown.settings, shown.data));
    return latest || edits.length > 0 ? made(new Setup(edits, shown.data, base.run)) : base;
  }

  /** Stands in until the first settings have come, or after the last have gone. */
  #started(): { current: Setup; shown: Setup } {
    if (this.#setups) return this.#setups;
    const current = new Setup([], undefined);
    this.#live.add(current);
    return (this.#setups = { current, shown: current });
  }

  /** Of a slider's many moves during one reading, only the last is read next. */
  async #read(): Promise<void> {
    for (let next; (next = this.#latest)?.run.isWaiting;) {
      this.#reading = next;
      this.#listener.onBusy();
      await next.prepare(true).finally(() => (this.#reading = undefined));
      if (this.#latest === next || this.#latest?.run.isWaiting) this.#adopt(next);
      this.#releaseUnused();
    }
  }

  #adopt(next: Setup): void {
    const last = this.#setups?.shown;
    const keepsPicture = next.run.isFaulty && last?.run.takesData && !last.run.isFaulty;
    this.#setups = { current: next, shown: keepsPicture ? last : next };
    this.#listener.onSettings();
    this.#work();
  }

  #releaseUnused(): void {
    const used = [this.#latest, this.#reading, this.#setups?.current, this.#setups?.shown];
    for (const setup of [...this.#live].filter((setup) => !used.includes(setup))) {
      this.#live.delete(setup);
      release(setup.run);
    }
  }

  #work(): void {
    this.#job?.cancel();
    if (this.isReading || (this.#isPaused && this.run.millisecondsLeft > BRIEF_MS)) return;
    this.#job = new Job(this.setup, this.#listener.onTrials);
    start(this.#job).catch(this.#listener.onFailure);
  }
}
