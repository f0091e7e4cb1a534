/** The element's public type. It must compile for Node too, where there is no HTMLElement. */

import type { Result } from "../generated/catalog.js";

type Base = typeof globalThis extends { HTMLElement: { prototype: infer Element } }
  ? Element
  : object;

export interface LikelihoodLabElement extends Base {
  /** The latest result, partial while a run goes on, and null before the first. */
  readonly result: Result | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "likelihood-lab": LikelihoodLabElement;
  }
}
