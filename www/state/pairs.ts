/** Names with their text, as links, attributes and lessons give them. */

import type { Edit } from "../generated/catalog.js";

export type Pairs = readonly (readonly [name: string, text: string])[];

/** The last text given for a name. */
export function valueOf(pairs: readonly Edit[], name: string): string | undefined {
  return pairs.findLast(([own]) => own === name)?.[1] ?? undefined;
}

export function without(pairs: Pairs, names: readonly string[]): Pairs {
  return pairs.filter(([name]) => !names.includes(name));
}

export function only(pairs: Pairs, names: readonly string[]): Pairs {
  return pairs.filter(([name]) => names.includes(name));
}

/** Later pairs override earlier ones. */
export function merged(...layers: Pairs[]): Pairs {
  return [...new Map(layers.flat())];
}

const ONLY_NUMBERS = /^(?:[\d\s.,;+\-−/%]|(?<=\d)e)*$/i;

/** A plus sign is a space, except among plain numbers, where 1e+5 is meant as typed. */
export function parsePairs(text: string): Pairs {
  const read = (pair: string): Pairs => [...new URLSearchParams(pair)];
  return text
    .trim()
    .split("&")
    .flatMap((pair) => {
      const isNumeric = read(pair).every(([, value]) => ONLY_NUMBERS.test(value));
      return read(isNumeric ? pair.replace(/(?<=\de)\+/gi, "%2B") : pair);
    });
}

export function printPairs(pairs: Pairs): string {
  return new URLSearchParams(pairs.map((pair) => [...pair])).toString().replaceAll("+", "%20");
}
