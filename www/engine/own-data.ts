/** The user's observations. The core is handed small ones whole, and only told of large ones. */

import { type Edit, MOST_DATA_BYTES, MOST_VALUES } from "../generated/catalog.js";

/** Longer text could take more than a frame to read and fit. */
const MOST_AT_ONCE = 16_000;

export type Content = string | Float64Array;

let made = 0;

export class OwnData {
  /** As it was given, for a result's settings. */
  readonly given: string | ArrayLike<number | null>;
  readonly content: Content;
  /** What a run is given: the text, or for large data a number that tells them from others. */
  readonly input: string | number;

  constructor(given: string | ArrayLike<number | null>) {
    this.given = given;
    // One character too many is enough for the core to refuse it.
    this.content =
      typeof given === "string" ? given.slice(0, MOST_DATA_BYTES + 1) : toNumbers(given);
    const text = this.content.length <= MOST_AT_ONCE ? toText(this.content) : undefined;
    this.input = text !== undefined && text.length <= MOST_AT_ONCE ? text : ++made;
  }

  get isLarge(): boolean {
    return typeof this.input === "number";
  }
}

export function withoutData<Pair extends Edit>(settings: readonly Pair[]): Pair[] {
  return settings.filter(([name]) => name !== "data");
}

function toNumbers(items: ArrayLike<unknown>): Float64Array {
  if (items.length > MOST_VALUES) {
    throw new RangeError(`data can hold at most ${MOST_VALUES.toLocaleString("en")} values.`);
  }
  const numbers = new Float64Array(items.length);
  for (let index = 0; index < numbers.length; index++) {
    const item = items[index] ?? NaN;
    if (typeof item !== "number") {
      throw new RangeError(
        `data must be text or an array of numbers, but item ${String(index + 1)} is not a number.`,
      );
    }
    numbers[index] = item;
  }
  return numbers;
}

/** An array is put in brackets, where nothing is a heading or a total, with an item to a line. */
export function toText(content: Content): string {
  return typeof content === "string"
    ? content
    : `[${content.join(",\n").replaceAll("Infinity", "1e999")}]`;
}
