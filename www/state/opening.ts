/** What to show, decided among the element's attributes, the link, a lesson and the earlier state. */

import { OwnData } from "../engine/own-data.js";
import type { Edit } from "../generated/catalog.js";
import { isSame, LEFT_OUT, remembered, showingOwn } from "./data.js";
import { askedPlace, atStep, type Lesson, withoutLesson } from "./lesson.js";
import { merged, only, type Pairs, parsePairs, valueOf, without } from "./pairs.js";
import { type Change, dataScene, edited, type State, takesData, withOption } from "./state.js";

const LESSON_NAMES = ["lesson", "step", "answer"];
const LOOK_NAMES = ["controls", "theme"];
/** The names that an element or a link takes besides those of settings. */
export const OPTION_NAMES = [...LOOK_NAMES, ...LESSON_NAMES, "home"];

export interface Sources {
  /** The element's settings and options. */
  attributes: Pairs;
  /** Only the app has a link, and may have a `start` attribute in its place. */
  link?: { pairs: Pairs; start: string } | undefined;
  lessons: () => Lesson[];
  /** A lesson within an element, which opens unasked. */
  inside?: Lesson | undefined;
}

/** The settings on which a lesson's steps build. */
export function baseOf({ attributes, link }: Sources): Pairs {
  return link ? [] : without(attributes, [...OPTION_NAMES, "data"]);
}

/** The link overrides the attributes. Of `earlier`, the other scenes and the class's data are kept. */
export function opened(sources: Sources, earlier: State): Change {
  const link = linkOf(sources);
  const given = merged(sources.attributes, link);
  const asked = without(given, [...OPTION_NAMES, "data"]);
  const { lesson, place, problems } = askedPlace(given, sources.lessons, sources.inside);

  // Data that the user has entered outlast those that the page came with.
  const text = valueOf(sources.attributes, "data");
  const own = earlier.own ?? (text === undefined ? undefined : standingBy(text));
  const state = { ...earlier, own, options: Object.fromEntries(only(link, LOOK_NAMES)) };
  if (!lesson) return { ...withLink(withoutLesson(state), asked, link), problems };

  // A link changes a lesson's step or, if it says what the scene is, replaces its settings.
  const atLesson = atStep(state, lesson, place, baseOf(sources)).state;
  const names = sources.link ? ["scene", "model"] : ["scene"];
  const step = lesson.steps[place.index]?.settings ?? [];
  const isChanged = sources.link !== undefined || valueOf(step, "scene") !== undefined;
  const isReplaced = isChanged && only(asked, names).length > 0;
  const settings = merged(isReplaced ? [] : atLesson.shown.settings, isChanged ? asked : []);
  if (only(link, ["data", "example"]).length > 0)
    return { ...withLink(atLesson, settings, link), problems };
  return { state: { ...atLesson, shown: { ...atLesson.shown, settings } }, problems };
}

/** Some attributes have been set or removed. `sources` has them as they are now. */
export function withAttributes(sources: Sources, earlier: State, names: string[]): Change {
  const { attributes, lessons, inside } = sources;
  const text = (name: string): string | null => valueOf(attributes, name) ?? null;
  const isSetting = (name: string): boolean => name !== "data" && !OPTION_NAMES.includes(name);
  const edits = names.filter(isSetting).map((name): Edit => [name, text(name)]);
  let state = names
    .filter((name) => LOOK_NAMES.includes(name))
    .reduce((changed, name) => withOption(changed, name, undefined), earlier);
  let problems: string[] = [];

  if (names.some((name) => LESSON_NAMES.includes(name))) {
    const kept = without(placeOf(state), names.includes("lesson") ? LESSON_NAMES : names);
    const options = merged(attributes, names.includes("step") ? only(kept, ["lesson"]) : kept);
    const asked = askedPlace(options, lessons, inside);
    problems = asked.problems;
    state = asked.lesson
      ? atStep(state, asked.lesson, asked.place, baseOf(sources)).state
      : withoutLesson(state);
  }
  const data = text("data");
  const dropsData = data === null && (names.includes("data") || names.includes("example"));
  if (!dropsData && !(data !== null && names.includes("data")))
    return { ...edited(state, edits), problems };

  const own = data === null ? undefined : standingBy(data);
  const saved = remembered(state);
  const change = edited({ ...saved, scenes: withDataOf(saved.scenes, own?.data) }, edits);
  const shown = { ...change.state.shown, data: own?.data };
  const kept = names.includes("data") ? own : state.own;
  return { state: { ...change.state, shown, own: kept }, edits, problems };
}

/** The link that brings back what is on show, given the same data. */
export function linkFor(state: State, settings: Pairs, data: Pairs): Pairs {
  const options = LOOK_NAMES.flatMap((name): Pairs => {
    const text = state.options[name];
    return text === undefined ? [] : [[name, text]];
  });
  return [...settings, ...options, ...placeOf(state), ...data];
}

function placeOf({ lesson }: State): Pairs {
  if (!lesson) return [];
  const place: Pairs = [
    ["lesson", lesson.name],
    ["step", String(lesson.index + 1)],
  ];
  return lesson.isRevealed ? [...place, ["answer", "shown"]] : place;
}

function linkOf({ link }: Sources): Pairs {
  if (!link) return [];
  const isBare = without(link.pairs, LOOK_NAMES).length === 0;
  return isBare ? merged(parsePairs(link.start), link.pairs) : link.pairs;
}

/** Data that have no settings of their own yet. */
function standingBy(text: string): NonNullable<State["own"]> {
  return { settings: [], data: new OwnData(text) };
}

function withDataOf(scenes: State["scenes"], data: OwnData | undefined): State["scenes"] {
  return Object.fromEntries(
    Object.entries(scenes).map(([name, left]) => [
      name,
      takesData(left) ? { ...left, data } : left,
    ]),
  );
}

/** A link shows the data that it carries, or the example that it names, or else the class's data. */
function withLink(state: State, settings: Pairs, link: Pairs): Change {
  const [text, example] = [valueOf(link, "data"), valueOf(link, "example")];
  const { own } = state;
  const linked = text === undefined || text === own?.data?.content ? own?.data : new OwnData(text);
  if (!takesData({ settings })) {
    const standing = linked === own?.data ? state : remembered(state);
    const scenes = linked === own?.data ? state.scenes : withDataOf(state.scenes, linked);
    const next = linked === own?.data ? own : { settings: [], data: linked };
    return { state: { ...standing, scenes, own: next, shown: { settings } } };
  }

  const wantsExample = text === undefined && example !== undefined && example !== LEFT_OUT[1];
  const data = wantsExample ? undefined : linked;
  const edits = data ? without(settings, ["example"]) : settings;
  // Without data of its own, the link only changes the settings that the class's data have.
  const base = data && text === undefined ? (own?.settings ?? []) : [];
  const present = dataScene(state);
  const isNew = own && present && !isSame(present, { settings: merged(base, edits), data });
  const saved = isNew ? remembered(state) : state;
  const shown = { settings: base, data };
  return { state: data ? showingOwn(saved, shown) : { ...saved, shown }, edits };
}
