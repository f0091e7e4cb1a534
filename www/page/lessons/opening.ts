/** The lesson and the step that an element's options ask for. */

import type { Appearance } from "../appearance.js";
import { type Lesson, lessonsFor } from "./lesson.js";

/** What is wrong with the options is added to their problems. */
export function opening(
  lab: Element,
  { lesson: name, step = "1", hasTabs, problems }: Appearance,
): [lesson: Lesson | undefined, index: number] {
  const hasOwn = lab.querySelector("[data-lesson]") && !hasTabs;
  const lessons = hasOwn || name !== undefined ? lessonsFor(lab) : [];
  const inside = hasOwn ? lessons[0] : undefined;
  const lesson = name === undefined ? inside : lessons.find((other) => other.name === name);
  const index = Number(step) - 1;
  if (name !== undefined && !lesson) {
    problems.push(
      `lesson must be one of ${lessons.map((other) => other.name).join(", ")}, not “${name}”.`,
    );
  } else if (lesson?.steps.length === 0) {
    problems.push(`The lesson “${lesson.name}” has no steps. Write each as an <li>.`);
  } else if (!lesson?.steps[index] && step !== "1") {
    problems.push(
      lesson
        ? `step must be a whole number from 1 to ${String(lesson.steps.length)}, not “${step}”.`
        : "step needs a lesson.",
    );
  }
  return [lesson?.steps.length ? lesson : undefined, lesson?.steps[index] ? index : 0];
}
