/** Lessons are lists in HTML: ours are built in, and a lecturer's stand in the page. */

import builtIn from "inlined:lessons";

import { parsePairs } from "../link.js";

export interface Step {
  text: string;
  /** Hidden until it is revealed. Empty if the step asks nothing. */
  answer: string;
  /** All the settings, before the answer and with it. */
  settings: Map<string, string>;
  revealed: Map<string, string>;
  /** Whether the picture would give the answer away. */
  isCovered: boolean;
  controls: string | undefined;
}

export interface Lesson {
  name: string;
  title: string;
  steps: Step[];
  /** Whether it comes from the page. */
  isOwn: boolean;
  markup: string;
}

let ours: Lesson[] | undefined;

/** Those within the element, then those elsewhere in its page, then ours. */
export function lessonsFor(element: Element): Lesson[] {
  const elsewhere = [...document.querySelectorAll("[data-lesson]")].filter(
    (list) => !list.closest("likelihood-lab"),
  );
  const own = [...element.querySelectorAll("[data-lesson]"), ...elsewhere].map((list) =>
    parse(list, true),
  );
  ours ??= [...new DOMParser().parseFromString(builtIn, "text/html").body.children].map((list) =>
    parse(list, false),
  );
  return [...own, ...ours];
}

function parse(list: Element, isOwn: boolean): Lesson {
  const name = (list.getAttribute("data-lesson") ?? "").replace(/^$/, "own");
  const root = list instanceof HTMLTemplateElement ? list.content : list;
  const items = [...root.querySelectorAll("li")].filter(
    (item) => !root.contains(item.parentElement?.closest("li") ?? null),
  );
  let settings = new Map<string, string>();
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
  const title = list.getAttribute("title") ?? name;
  return { name, title, steps, isOwn, markup: list.outerHTML };
}

/** A change that names a scene starts afresh. A name with no value returns to its default. */
function changed(settings: Map<string, string>, change = ""): Map<string, string> {
  const pairs = parsePairs(change);
  const all = new Map([...(pairs.some(([name]) => name === "scene") ? [] : settings), ...pairs]);
  return new Map([...all].filter(([name, text]) => text !== "" || name === "data"));
}

function plain(parts: Element[]): string {
  return parts
    .map((part) => part.textContent)
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();
}
