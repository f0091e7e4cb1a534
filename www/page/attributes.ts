/** Reading an element's attributes. */

import type { Pairs } from "../state/pairs.js";
import { isFramed } from "./host/deck.js";

/** Attributes that belong to HTML or to a framework. Any other is taken for a setting. */
export function isForeign(name: string): boolean {
  const global =
    /^(app|start|class|is|exportparts|item(id|prop|ref|scope|type)|(tab|access|content|input|enter).*|on.+)$/;
  return global.test(name) || /^_|[-:@.]/.test(name) || name in HTMLElement.prototype;
}

/** Its settings and options. */
export function attributesOf(lab: Element): Pairs {
  return [...lab.attributes]
    .filter(({ name }) => !isForeign(name))
    .map(({ name, value }) => [name, value]);
}

/** Knows an element by its page, its markup, and its place among those with the same markup. */
export function keyOf(lab: Element): string {
  const markup = (element: Element): string =>
    JSON.stringify([attributesOf(element), element.getAttribute("start")]);
  const own = markup(lab);
  const twins = [...document.querySelectorAll("likelihood-lab")].filter(
    (other) => other === lab || markup(other) === own,
  );
  // Every file on a disk shares one storage, and so do the frames of a deck.
  const page = location.pathname + (isFramed() ? location.search + location.hash : "");
  return `likelihood-lab ${checksum(page + own)} ${String(twins.findIndex((twin) => twin === lab))}`;
}

function checksum(text: string): string {
  let sum = 0;
  for (let index = 0; index < text.length; index++)
    sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
  return sum.toString(36);
}
