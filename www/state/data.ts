/** How the class's data come and go. Whatever is replaced is kept for Undo, with its settings. */

import type { OwnData } from "../engine/own-data.js";
import { type Edit, READING_NAMES } from "../generated/catalog.js";
import { only, type Pairs, without } from "./pairs.js";
import { type Change, dataScene, type Earlier, type Experiment, type State } from "./state.js";

/** In a link, this stands for the user's own data, which the link does not carry. */
export const LEFT_OUT = ["example", "none"] as const;

const MOST_UNDOS = 1000;
const MOST_UNDO_CHARACTERS = 2e8;

/** `typing` continues the last change, and `mending` adds to the data or corrects them. */
export type Entry = "new" | "editing" | "typing" | "mending";

/** The class has entered data. */
export function entered(state: State, data: OwnData, entry: Entry, edits: Edit[] = []): Change {
  // How earlier data were to be read says nothing about new ones.
  const stale = ["example", "cursor", ...(entry === "new" ? READING_NAMES : [])];
  const earlier = entry === "typing" ? state : remembered(state, entry === "mending");
  return {
    state: showingOwn(earlier, { settings: state.shown.settings, data }),
    edits: [...stale.map((name): Edit => [name, null]), ...edits],
  };
}

/** Each example is in units that suit its model's defaults. */
export function withExample(state: State, example: string, model: string): Change {
  const settings: Pairs = [
    ...only(state.shown.settings, ["scene", "alpha"]),
    ["model", model],
    ["example", example],
  ];
  return { state: { ...remembered(state), shown: { settings } } };
}

/** Goes back to the class's data, if they are standing by. */
export function withOwnData(state: State): Change {
  const { own, shown } = state;
  if (!own) return { state };
  const settings = own.settings.length > 0 ? own.settings : shown.settings;
  return { state: showingOwn(remembered(state), { settings, data: own.data }) };
}

export function undone(state: State): Change {
  const last = state.history.at(-1);
  if (!last) return { state };
  const rest = { ...state, history: state.history.slice(0, -1) };
  const settings = last.isSameSample ? without(state.shown.settings, ["cursor"]) : last.settings;
  const shown = { settings, data: last.data };
  return { state: last.data ? showingOwn(rest, shown) : { ...rest, shown } };
}

/** The state with the data scene as it stands added to the history. */
export function remembered(state: State, isSameSample = false): State {
  const { own } = state;
  const present = dataScene(state);
  const isSaved = (experiment: Experiment): boolean =>
    [present, ...state.history].some((other) => other && isSame(other, experiment));
  const added: Earlier[] = [
    ...(own?.settings.length && !isSaved(own) ? [{ ...own, isSameSample: false }] : []),
    ...(present ? [{ ...present, isSameSample: isSameSample && present.data !== undefined }] : []),
  ];
  return { ...state, history: latest([...state.history, ...added]) };
}

export function showingOwn(state: State, own: Experiment): State {
  const lesson = state.lesson && { ...state.lesson, replaced: state.lesson.source };
  return { ...state, shown: own, own, lesson };
}

export function isSame(first: Experiment, second: Experiment): boolean {
  const text = ({ settings }: Experiment): string => JSON.stringify(settings.toSorted());
  return first.data === second.data && text(first) === text(second);
}

function latest(history: Earlier[]): Earlier[] {
  let characters = 0;
  const isTooOld = ({ data }: Earlier): boolean =>
    (characters += data?.content.length ?? 0) > MOST_UNDO_CHARACTERS;
  return history.slice(history.findLastIndex(isTooOld) + 1).slice(-MOST_UNDOS);
}
