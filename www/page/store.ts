/** The current settings with their trials, and the single way to change them. */

import { Job } from "../engine/job.js";
import { release } from "../engine/load.js";
import { OwnData } from "../engine/own-data.js";
import { spareCore, start } from "../engine/pool.js";
import { Setup } from "../engine/setup.js";
import type { Edit } from "../generated/catalog.js";
import type { Run } from "../generated/core.js";

export interface Listener {
  onBusy: () => void;
  onSettings: () => void;
  onTrials: () => void;
  onFailure: (error: unknown) => void;
}

/** With no `data`, the data stay as they are. */
interface Change {
  edits: readonly Edit[];
  data?: OwnData | null;
  isFresh?: boolean;
}

/** A hidden widget still finishes a run that takes no longer than this. */
const BRIEF_MS = 60;

export class Store {
  #setups: { current: Setup; shown: Setup } | undefined;
  readonly #listener: Listener;
  #job: Job | undefined;
  /** While large data are being surveyed, the changes that have to wait. */
  #waiting: Change[] | undefined;
  #isDisposed = false;
  #isPaused = false;

  constructor(listener: Listener) {
    this.#listener = listener;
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

  get data(): OwnData | undefined {
    return this.#setups?.current.data;
  }

  get run(): Run {
    return this.setup.run;
  }

  get isReading(): boolean {
    return this.#waiting !== undefined;
  }

  get isRunning(): boolean {
    return this.isReading || this.run.finished < this.run.target;
  }

  set isPaused(isPaused: boolean) {
    if (isPaused === this.#isPaused) return;
    this.#isPaused = isPaused;
    if (this.#setups) this.#work();
  }

  /** Runs the remaining trials on this thread, for at most about this long. */
  finishNow(milliseconds: number): void {
    if (this.isReading) return;
    this.#job?.cancel();
    this.#job = new Job(this.setup, this.#listener.onTrials);
    this.#job.ended.catch(this.#listener.onFailure);
    this.#job.workHere(milliseconds);
    this.#work();
  }

  edit(edits: readonly Edit[]): void {
    this.#change(split(edits));
  }

  /** Forgets earlier choices, but for any data that `edits` do not replace. */
  reset(edits: readonly Edit[], data?: OwnData | null): void {
    this.#change({ ...(data !== undefined && { data }), ...split(edits), isFresh: true });
  }

  /** Null goes back to a built-in data set. */
  setData(data: OwnData | null, edits: readonly Edit[] = []): void {
    this.#change({ edits, data });
  }

  /** Settles for the trials finished so far, so that the link still gives what is on screen. */
  stop(): void {
    this.edit([["trials", String(this.run.finished)]]);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#job?.cancel();
    for (const { run } of this.#held()) release(run);
  }

  /** The defaults are built only if something asks before the first settings have come. */
  #started(): { current: Setup; shown: Setup } {
    if (this.#setups) return this.#setups;
    const current = new Setup([], undefined);
    return (this.#setups = { current, shown: current });
  }

  #held(): Set<Setup> {
    return new Set(Object.values(this.#setups ?? {}));
  }

  #change(change: Change): void {
    if (this.#waiting) {
      // Of a slider's many moves, only the last matters.
      const names = ({ edits, data, isFresh }: Change): string =>
        JSON.stringify([edits.map(([name]) => name), data === undefined, isFresh]);
      const last = this.#waiting.at(-1);
      if (last && names(last) === names(change)) this.#waiting.pop();
      this.#waiting.push(change);
      return;
    }
    try {
      const data = change.data === undefined ? this.data : (change.data ?? undefined);
      const next = new Setup(change.edits, data, change.isFresh ? undefined : this.run);
      spareCore();
      this.#job?.cancel();
      if (next.run.isWaiting) void this.#adoptOnceRead(next);
      else this.#adopt(next);
    } catch (error) {
      this.#listener.onFailure(error);
    }
  }

  async #adoptOnceRead(next: Setup): Promise<void> {
    const waiting: Change[] = (this.#waiting = []);
    this.#listener.onBusy();
    try {
      await next.prepare(true);
      this.#waiting = undefined;
      if (this.#isDisposed) release(next.run);
      else this.#adopt(next);
    } catch (error) {
      this.#waiting = undefined;
      this.#listener.onFailure(error);
    }
    for (const change of this.#isDisposed ? [] : waiting) this.#change(change);
  }

  #adopt(next: Setup): void {
    const [old, last] = [this.#held(), this.#setups?.shown];
    const keepsPicture = next.run.isFaulty && last?.run.takesData && !last.run.isFaulty;
    this.#setups = { current: next, shown: keepsPicture ? last : next };
    old.delete(this.shown);
    for (const { run } of old) release(run);
    this.#listener.onSettings();
    this.#work();
  }

  #work(): void {
    this.#job?.cancel();
    if (this.isReading || (this.#isPaused && this.run.millisecondsLeft > BRIEF_MS)) return;
    this.#job = new Job(this.setup, this.#listener.onTrials);
    start(this.#job).catch(this.#listener.onFailure);
  }
}

function split(edits: readonly Edit[]): Change {
  const text = edits.findLast(([name]) => name === "data")?.[1];
  const others = edits.filter(([name]) => name !== "data");
  return text === undefined
    ? { edits }
    : { edits: others, data: text === null ? null : new OwnData(text) };
}
