/**
 * The page's state, as one value. This file, `data.ts`, `lesson.ts` and `opening.ts` hold every way
 * in which it changes, as pure functions.
 */

import type { OwnData } from "../engine/own-data.js";
import { DATA_SCENES, type Edit } from "../generated/catalog.js";
import { type Pairs, valueOf } from "./pairs.js";

/** A scene's chosen settings, with any data that it tests in place of an example. */
export interface Experiment {
  settings: Pairs;
  data?: OwnData | undefined;
}

/** What Undo goes back to. */
export interface Earlier extends Experiment {
  /** Whether the data were only added to or mended, so that Undo leaves the settings alone. */
  isSameSample: boolean;
}

export interface Place {
  name: string;
  /** Counted from 0. */
  index: number;
  isRevealed: boolean;
}

export interface LessonState extends Place {
  /** The user's own scenes, set aside until the lesson ends. */
  scenes: State["scenes"];
  /** Names the data or the example that this step brings. */
  source: string;
  /** The source that the class replaced with its own data, if it has. */
  replaced?: string | undefined;
}

export interface State {
  shown: Experiment;
  /** Each scene that has been visited, as it was left. */
  scenes: Readonly<Record<string, Experiment>>;
  /** The class's data with their settings. They stand by while something else is on show. */
  own?: Experiment | undefined;
  history: readonly Earlier[];
  lesson?: LessonState | undefined;
  /** Options from the link or the toolbar, which override the element's attributes. */
  options: Readonly<Partial<Record<string, string>>>;
}

/** A new state, and edits to its shown settings that the core has yet to check. */
export interface Change {
  state: State;
  edits?: readonly Edit[];
  problems?: readonly string[];
}

export const BLANK: State = { shown: { settings: [] }, scenes: {}, history: [], options: {} };

export function sceneOf(settings: readonly Edit[]): string {
  return valueOf(settings, "scene")?.trim().toLowerCase() ?? "wilks";
}

export function takesData({ settings }: Experiment): boolean {
  return DATA_SCENES.includes(sceneOf(settings));
}

/** The scene that takes data: the one on show, or else one as it was left. */
export function dataScene({ shown, scenes }: State): Experiment | undefined {
  return [shown, ...Object.values(scenes)].find(takesData);
}

/** Edits that name another scene apply to it as it was left, or else carry the present settings there. */
export function edited(state: State, edits: readonly Edit[]): Change {
  const { shown, scenes, own } = state;
  const scene = sceneOf([...shown.settings, ...edits]);
  if (scene === sceneOf(shown.settings)) return { state, edits };
  const visited = Object.hasOwn(scenes, scene) ? scenes[scene] : undefined;
  const withData = DATA_SCENES.includes(scene) && own?.settings.length ? own : undefined;
  const carried = { settings: shown.settings, data: takesData(shown) ? shown.data : own?.data };
  return { state: { ...state, shown: visited ?? withData ?? carried }, edits };
}

/** Records the settings that the core accepted. */
export function settled(state: State, settings: Pairs): State {
  const { own, lesson } = state;
  const shown = { settings, data: takesData({ settings }) ? state.shown.data : undefined };
  // A lesson may borrow the class's data, but its settings are not theirs.
  const isBorrowed = lesson && lesson.replaced === undefined && own?.settings.length;
  const isOwn = shown.data && shown.data === own?.data && !isBorrowed;
  return {
    ...state,
    shown,
    scenes: { ...state.scenes, [sceneOf(settings)]: shown },
    own: isOwn ? shown : own,
  };
}

export function withOption(state: State, name: string, text: string | undefined): State {
  return { ...state, options: { ...state.options, [name]: text } };
}
