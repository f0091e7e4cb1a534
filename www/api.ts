/** `run` and `figure`: the scenes without a page. */

import { Job } from "./engine/job.js";
import { loadCore } from "./engine/load.js";
import { MOST_WORKERS, start } from "./engine/pool.js";
import type { Edit, Outcomes, Result, Settings } from "./generated/catalog.js";
import { Run } from "./generated/core.js";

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
  return complete(settings, options, (finished) => finished.svg(width, height, theme === "dark"));
}

async function complete<T>(
  settings: Settings,
  options: RunOptions,
  read: (finished: Run) => T,
): Promise<T> {
  const { signal, onProgress, workers } = options;
  if (workers !== undefined) checkRange("workers", workers, 0, MOST_WORKERS);
  const edits = toEdits(settings);
  await loadCore();
  signal?.throwIfAborted();

  const simulation = new Run(edits);
  const job = new Job(simulation, () => {
    const { finished, target } = simulation;
    onProgress?.({ trials: finished, total: target, fraction: finished / target });
  });
  const abort = (): void => {
    job.cancel();
  };
  try {
    const messages = simulation.problems().map((problem) => problem.message);
    if (messages.length > 0) throw new RangeError(messages.join("\n"));
    signal?.addEventListener("abort", abort);
    await start(job, workers);
    signal?.throwIfAborted();
    return read(simulation);
  } finally {
    signal?.removeEventListener("abort", abort);
    simulation.free();
  }
}

function toEdits(settings: unknown): Edit[] {
  if (typeof settings !== "object" || settings === null || Symbol.iterator in settings) {
    throw new TypeError("Settings must be a plain object, such as { n: 5, trials: 1e5 }.");
  }
  const given = Object.entries(settings as Record<string, unknown>).filter(
    ([, value]) => value !== undefined,
  );
  return given.map(([name, value]) => [name, toText(value)]);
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
