/** `run` and `figure`: the scenes without a page. */

import { onCoreFailure, restartIfTrap } from "./engine/failure.js";
import { Job } from "./engine/job.js";
import { loadCore, release } from "./engine/load.js";
import { OwnData } from "./engine/own-data.js";
import { MOST_WORKERS, start } from "./engine/pool.js";
import { Setup } from "./engine/setup.js";
import type { Edit, Outcomes, Result, Settings } from "./generated/catalog.js";

export interface Progress {
  /** Trials finished. */
  trials: number;
  total: number;
  /** From 0 to 1. */
  fraction: number;
}

export interface RunOptions {
  /** The most workers to use: by default one for each core. With 0, the calling thread works. */
  workers?: number;
  /** Stops the run, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface FigureOptions extends RunOptions {
  /** In pixels: 960 unless given. */
  width?: number;
  /** In pixels: nine sixteenths of the width unless given. */
  height?: number;
  theme?: "light" | "dark";
}

const RUN_OPTIONS = ["workers", "signal", "onProgress"];
const FIGURE_SIDE = [100, 10_000] as const;

/** Runs a scene and returns its numbers. Rejects if a setting is not allowed. */
export async function run<Scene extends keyof Outcomes = "wilks">(
  settings: Settings & { scene?: Scene } = {},
  options: RunOptions = {},
): Promise<Result<Scene>> {
  checkNames(options, RUN_OPTIONS);
  return complete(settings, options, (finished) => finished.result() as unknown as Result<Scene>);
}

/** Runs a scene and returns its picture as a standalone SVG. */
export async function figure(
  settings: Settings = {},
  options: FigureOptions = {},
): Promise<string> {
  checkNames(options, [...RUN_OPTIONS, "width", "height", "theme"]);
  const width = checkRange("width", options.width ?? 960, ...FIGURE_SIDE);
  const height = checkRange(
    "height",
    options.height ?? Math.max((width * 9) / 16, FIGURE_SIDE[0]),
    ...FIGURE_SIDE,
  );
  const theme: string = options.theme ?? "light";
  if (theme !== "light" && theme !== "dark") {
    throw new RangeError(`The option theme must be light or dark, not “${theme}”.`);
  }
  return complete(settings, options, (finished) =>
    finished.run.svg(width, height, theme === "dark"),
  );
}

async function complete<T>(
  settings: Settings,
  options: RunOptions,
  read: (finished: Setup) => T,
): Promise<T> {
  const { signal, onProgress, workers } = options;
  if (workers !== undefined) checkRange("workers", workers, 0, MOST_WORKERS);
  const { edits, data } = toEdits(settings);
  await loadCore();
  signal?.throwIfAborted();

  const call = new AbortController();
  let setup: Setup | undefined;
  let job: Job | undefined;
  let failure: Error | undefined;
  onCoreFailure((error) => (failure = error), call.signal);
  const abort = (): void => job?.cancel();
  try {
    setup = new Setup(edits, data);
    const simulation = setup.run;
    if (data && !simulation.takesData)
      throw new RangeError("Only the data scene has the setting “data”.");
    await setup.prepare(workers !== 0);
    const messages = simulation.problems().map((problem) => problem.message);
    if (messages.length > 0) throw new RangeError(messages.join("\n"));
    signal?.throwIfAborted();
    signal?.addEventListener("abort", abort);
    job = new Job(setup, () => {
      const { finished, target } = simulation;
      if (target > 0)
        onProgress?.({ trials: finished, total: target, fraction: finished / target });
    });
    await start(job, workers);
    signal?.throwIfAborted();
    return read(setup);
  } catch (error) {
    restartIfTrap(error);
    throw failure ?? error;
  } finally {
    call.abort();
    signal?.removeEventListener("abort", abort);
    if (setup) release(setup.run);
  }
}

function toEdits(settings: unknown): { edits: Edit[]; data: OwnData | undefined } {
  if (typeof settings !== "object" || settings === null || Symbol.iterator in settings) {
    throw new TypeError("Settings must be a plain object, such as { n: 5, trials: 1e5 }.");
  }
  const { data, ...others } = settings as Record<string, unknown>;
  const given = Object.entries(others).filter(([, value]) => value !== undefined);
  return { edits: given.map(([name, value]) => [name, toText(value)]), data: toData(data) };
}

function toData(data: unknown): OwnData | undefined {
  if (data === undefined) return undefined;
  if (typeof data === "string" || typeof data === "number") return new OwnData(String(data));
  const isArray = Array.isArray(data) || (ArrayBuffer.isView(data) && "length" in data);
  // A Node Buffer is an array too, but of a file’s bytes.
  if (isArray && !("readUInt8" in data)) return new OwnData(data as ArrayLike<number>);
  throw new RangeError("data must be text or an array of numbers. Read a file as text first.");
}

/** Anything but a number or a string becomes text that no setting accepts. */
function toText(value: unknown): string {
  const isPlain =
    typeof value === "string" || typeof value === "number" || typeof value === "bigint";
  return isPlain ? String(value) : typeof value === "object" ? JSON.stringify(value) : typeof value;
}

function checkNames(options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new RangeError(`There is no option “${unknown}”. The options are ${known.join(", ")}.`);
  }
}

function checkRange(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === "number" && value >= min && value <= max) return Math.round(value);
  throw new RangeError(
    `The option ${name} must be a number from ${String(min)} to ${String(max)}, not “${toText(value)}”.`,
  );
}
