/** Lessons are lists in HTML: ours are built in, and a lecturer's stand in the page. */

import builtIn from "inlined:lessons";

import type { Lesson, Step } from "../../state/lesson.js";
import { merged, type Pairs, parsePairs, valueOf } from "../../state/pairs.js";
import { build } from "../dom.js";

let ours: Lesson[] | undefined;

/** Those within the element, then those elsewhere in its page, then ours. */
export function lessonsFor(element: Element): Lesson[] {
  const elsewhere = [...document.querySelectorAll("[data-lesson]")].filter(
    (list) => !list.closest("likelihood-lab"),
  );
  const own = [...element.querySelectorAll("[data-lesson]"), ...elsewhere].map(parse);
  ours ??= builtIn.map((list) => ({ ...parse(build(list)), markup: "" }));
  return [...own, ...ours];
}

export function lessonInside(element: Element): Lesson | undefined {
  const list = element.querySelector("[data-lesson]");
  return list ? parse(list) : undefined;
}

function parse(list: Element): Lesson {
  const name = (list.getAttribute("data-lesson") ?? "").replace(/^$/, "own");
  const root = list instanceof HTMLTemplateElement ? list.content : list;
  const items = [...root.querySelectorAll("li")].filter(
    (item) => !root.contains(item.parentElement?.closest("li") ?? null),
  );
  let settings: Pairs = [];
  const steps = items.map((item): Step => {
    const before = changed(settings, item.dataset.settings);
    settings = changed(before, item.dataset.reveal);
    const copy = item.cloneNode(true) as Element;
    for (const power of copy.querySelectorAll("sup")) power.prepend("^");
    for (const block of copy.querySelectorAll("li, p, div, br")) block.before(" ");
    const answers = [...copy.querySelectorAll("[data-answer]")];
    const answer = plain(answers);
    for (const part of answers) part.remove();
    return {
      text: plain([copy]),
      answer,
      settings: answer ? before : settings,
      revealed: settings,
      isCovered: answer !== "" && item.dataset.reveal === undefined,
      controls: item.dataset.controls,
    };
  });
  return { name, title: list.getAttribute("title") ?? name, steps, markup: list.outerHTML };
}

/** A change that names a scene starts afresh. A name with no value returns to its default. */
function changed(settings: Pairs, change = ""): Pairs {
  const pairs = parsePairs(change);
  const all = merged(valueOf(pairs, "scene") === undefined ? settings : [], pairs);
  return all.filter(([name, text]) => text !== "" || name === "data");
}

function plain(parts: Element[]): string {
  return parts
    .map((part) => part.textContent)
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();
}
