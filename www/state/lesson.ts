/** Moving through a lesson. It works on scenes of its own, so the user's are there when it ends. */

import { OwnData } from "../engine/own-data.js";
import { READING_NAMES } from "../generated/catalog.js";
import { merged, only, type Pairs, valueOf, without } from "./pairs.js";
import {
  type Change,
  type Experiment,
  type Place,
  sceneOf,
  type State,
  takesData,
} from "./state.js";

export interface Step {
  text: string;
  /** Hidden until it is revealed. Empty if the step asks nothing. */
  answer: string;
  /** All the settings, before the answer and with it. */
  settings: Pairs;
  revealed: Pairs;
  /** Whether the picture would give the answer away. */
  isCovered: boolean;
  controls: string | undefined;
}

export interface Lesson {
  name: string;
  title: string;
  steps: Step[];
  /** As it stands in the page, or nothing for a lesson that is built in. */
  markup: string;
}

/** A step builds on the element's own settings, `base`, unless it names a scene. */
export function atStep(
  state: State,
  lesson: Lesson,
  place: Omit<Place, "name">,
  base: Pairs,
): Change {
  const step = lesson.steps[place.index];
  const given = (place.isRevealed ? step?.revealed : step?.settings) ?? [];
  const source = JSON.stringify(only(given, ["data", "example"]));
  const earlier = state.lesson?.name === lesson.name ? state : withoutLesson(state);
  const { scenes, replaced } = earlier.lesson ?? { scenes: earlier.scenes };

  const settings = without(merged(valueOf(given, "scene") ? [] : base, given), ["data"]);
  const [text, example] = [valueOf(given, "data"), valueOf(given, "example")];
  // What the class has entered stays, with the way to read it, until a step brings other data.
  const takesOwn = replaced === source || (text ?? example) === undefined;
  const own = takesOwn && takesData({ settings }) ? state.own : undefined;
  const shown = own
    ? { settings: merged(only(own.settings, READING_NAMES), settings), data: own.data }
    : { settings, data: text === undefined ? undefined : new OwnData(text) };
  const { index, isRevealed } = place;
  return {
    state: {
      ...earlier,
      shown,
      scenes: {},
      lesson: { name: lesson.name, index, isRevealed, scenes, source, replaced },
    },
  };
}

/** The lesson's last picture stays, unless the user had set that scene up for themselves. */
export function withoutLesson(state: State): State {
  const { lesson, own, shown } = state;
  if (!lesson) return state;
  const isSetUp = ({ settings, data }: Experiment): boolean =>
    data !== undefined || without(settings, ["scene", "model"]).length > 0;
  const scene = sceneOf(shown.settings);
  const users = Object.entries(lesson.scenes).filter(
    ([name, left]) => name !== scene || isSetUp(left),
  );
  const scenes: State["scenes"] = {
    ...Object.fromEntries(users),
    ...(lesson.replaced !== undefined && own && { data: own }),
  };
  return { ...state, shown: scenes[scene] ?? shown, scenes, lesson: undefined };
}

/** The place one move away. Revealing an answer counts as a move of its own. */
export function nextPlace(lesson: Lesson, from: Place, direction: 1 | -1): Place | undefined {
  const flips = Boolean(lesson.steps[from.index]?.answer) && from.isRevealed === direction < 0;
  const index = flips ? from.index : from.index + direction;
  const step = lesson.steps[index];
  return step && { ...from, index, isRevealed: step.answer !== "" && direction > 0 === flips };
}

/** The place that the options `lesson`, `step` and `answer` ask for, and what is wrong with them. */
export function askedPlace(
  options: Pairs,
  lessons: () => Lesson[],
  inside: Lesson | undefined,
): { lesson: Lesson | undefined; place: Omit<Place, "name">; problems: string[] } {
  const [name, step = "1"] = ["lesson", "step"].map((key) => valueOf(options, key)?.trim());
  const lesson = name === undefined ? inside : lessons().find((other) => other.name === name);
  const index = Number(step) - 1;
  const problems = [];
  if (name !== undefined && !lesson) {
    const names = lessons().map((other) => other.name);
    problems.push(`lesson must be one of ${names.join(", ")}, not “${name}”.`);
  } else if (lesson?.steps.length === 0) {
    problems.push(`The lesson “${lesson.name}” has no steps. Write each as an <li>.`);
  } else if (!lesson?.steps[index] && step !== "1") {
    problems.push(
      lesson
        ? `step must be a whole number from 1 to ${String(lesson.steps.length)}, not “${step}”.`
        : "step needs a lesson.",
    );
  }
  return {
    lesson: lesson?.steps.length ? lesson : undefined,
    place: {
      index: lesson?.steps[index] ? index : 0,
      isRevealed: valueOf(options, "answer") === "shown",
    },
    problems,
  };
}
