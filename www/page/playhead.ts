/** What the Play button moves: a scene's own time if it has one, and otherwise its trials. */

import type { Control, Edit } from "../generated/catalog.js";

export interface Playhead {
  position: number;
  /** Where Play stops. */
  end: number;
  /** How far Play moves from here, and how long it then rests. */
  stride: number;
  stepMilliseconds: number;
  waitsForTrials: boolean;
  /** How far the second button moves. */
  leap: number;
  /** What one position is worth to the user. */
  unit: number;
  /** The name of the button that goes back to 0. */
  rewind: string;
  edits: (position: number) => Edit[];
}

/** Each step of Play adds about this share of the trials so far. */
const GROWTH = 0.1;
/** A scene's time is played in about this many steps. */
const TIME_STEPS = 120;

export function playheadOf(controls: readonly Control[]): Playhead | undefined {
  const control =
    controls.find(({ isPlayed }) => isPlayed) ?? controls.find(({ name }) => name === "trials");
  if (control?.input.kind !== "number" || control.input.stops.length === 0) return undefined;
  const { value, stops } = control.input;
  return control.isPlayed ? throughTime(control.name, value, stops) : throughTrials(value, stops);
}

function throughTrials(trials: number, stops: readonly number[]): Playhead {
  return {
    position: trials,
    end: stops.at(-1) ?? 0,
    stride: Math.max(1, Math.floor(Number((trials * GROWTH).toPrecision(1)))),
    stepMilliseconds: 140,
    waitsForTrials: true,
    leap: 100,
    unit: 1,
    rewind: "Clear",
    // The opened trial follows the newest one again.
    edits: (position) => [
      ["trials", String(position)],
      ["trial", null],
    ],
  };
}

/** Positions count the slider's stops. */
function throughTime(name: string, value: number, stops: readonly number[]): Playhead {
  const end = stops.length - 1;
  const position = stops.filter((stop) => stop <= value).length - 1;
  return {
    position,
    end,
    stride: Math.max(1, Math.floor(Math.min(end / TIME_STEPS, position * GROWTH))),
    stepMilliseconds: 70,
    waitsForTrials: false,
    leap: 10,
    unit: stops[1] ?? 1,
    rewind: "Rewind",
    // At the end it follows the horizon again.
    edits: (index) => [[name, index < end ? String(stops[index]) : null]],
  };
}
