/** The remaining trials of one run: hands out ranges and takes their tallies back in order. */

import type { Edit } from "../generated/catalog.js";
import type { Run, Simulation } from "../generated/core.js";
import { onCoreFailure } from "./failure.js";
import { release } from "./load.js";
import type { Finished, Range } from "./protocol.js";
import type { Setup } from "./setup.js";

/** A range that this thread is working on, and the time that it has taken so far. */
interface Begun {
  range: Range;
  simulation: Simulation;
  milliseconds: number;
}

let jobsMade = 0;

export class Job {
  readonly id = ++jobsMade;
  readonly settings: readonly Edit[];
  readonly digest: Uint8Array | undefined;
  /** Resolves when the trials are finished or the job is cancelled. */
  readonly ended: Promise<void>;
  /** Roughly how long its shortest range takes. */
  readonly batchMilliseconds: number;
  isOver = false;

  readonly #run: Run;
  readonly #onProgress: () => void;
  /** Tallies that came ahead of their turn, by first trial. */
  readonly #early = new Map<number, Uint8Array>();
  readonly #returned: Range[] = [];
  readonly #timed: { trials: number; milliseconds: number };
  #begun: Begun | undefined;
  readonly #lifetime = new AbortController();
  #next: number;
  #resolve!: () => void;
  #reject!: (error: unknown) => void;

  constructor({ run, digest }: Setup, onProgress: () => void) {
    this.#run = run;
    this.#onProgress = onProgress;
    this.#next = run.finished;
    this.#timed = { trials: run.grain, milliseconds: 1 };
    this.settings = run.chosen();
    this.digest = digest;
    this.batchMilliseconds = run.batchMilliseconds;
    this.ended = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    onCoreFailure((failure) => {
      this.fail(failure);
    }, this.#lifetime.signal);
    if (run.isComplete) this.cancel();
    else if (run.finished === run.target) this.#returned.push({ first: run.target, count: 0 });
  }

  get hasWork(): boolean {
    const isLeft = this.#begun !== undefined || this.#returned.length > 0;
    return !this.isOver && (isLeft || this.#next < this.#run.target);
  }

  /** Trials that should take about this long. Call it only while there is work. */
  claim(milliseconds: number): Range {
    const returned = this.#dropBegun() ?? this.#returned.shift();
    if (returned) return returned;
    const { grain, target } = this.#run;
    const grains = Math.round(
      (milliseconds * this.#timed.trials) / this.#timed.milliseconds / grain,
    );
    const range = {
      first: this.#next,
      count: Math.min(Math.max(grains, 1) * grain, target - this.#next),
    };
    this.#next += range.count;
    return range;
  }

  giveBack(range: Range): void {
    this.#returned.push(range);
  }

  /** The run always holds its first trials with no gap, so a partial result can be repeated. */
  deliver(range: Range, { tally, milliseconds }: Finished): void {
    if (this.isOver) return;
    this.#timed.trials += range.count;
    this.#timed.milliseconds += milliseconds;
    this.#early.set(range.first, tally);
    if (range.first !== this.#run.finished) return;
    this.#guard(() => {
      for (let due; (due = this.#early.get(this.#run.finished));) {
        this.#early.delete(this.#run.finished);
        this.#run.append(due);
      }
      this.#onProgress();
    });
    if (!this.#hasEnded() && this.#run.finished === this.#run.target) this.cancel();
  }

  /** Runs trials on this thread for about this long, and at most `grace` more to end a range. */
  workHere(milliseconds: number, grace = 0): void {
    this.#guard(() => {
      const deadline = performance.now() + milliseconds;
      const mayWork = (now: number): boolean => now < deadline + (this.#begun ? grace : 0);
      for (let now = performance.now(); this.hasWork && mayWork(now); now = performance.now()) {
        const begun = (this.#begun ??= this.#begin((deadline - now) / 2));
        const tally = begun.simulation.advance();
        begun.milliseconds += performance.now() - now;
        if (!tally) continue;
        this.#dropBegun();
        this.deliver(begun.range, { tally, milliseconds: begun.milliseconds });
      }
    });
  }

  #begin(milliseconds: number): Begun {
    const range = this.claim(milliseconds);
    return { range, simulation: this.#run.simulation(range.first, range.count), milliseconds: 0 };
  }

  /** After this the job never touches its run, which may then be freed. */
  cancel(): void {
    this.#end();
    this.#resolve();
  }

  fail(error: unknown): void {
    this.#end();
    this.#reject(error);
  }

  #end(): void {
    this.isOver = true;
    this.#lifetime.abort();
    this.#dropBegun();
  }

  /** Gives up the work that this thread has begun, and returns its range. */
  #dropBegun(): Range | undefined {
    const begun = this.#begun;
    this.#begun = undefined;
    if (begun) release(begun.simulation);
    return begun?.range;
  }

  /** A progress callback may have cancelled the job. */
  #hasEnded(): boolean {
    return this.isOver;
  }

  #guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fail(error);
    }
  }
}
