/** What the pool and its workers say to each other. */

import type { Edit } from "../generated/catalog.js";

export interface Range {
  first: number;
  count: number;
}

export type Request =
  { module: WebAssembly.Module } | { job: number; settings: readonly Edit[]; range: Range };

export interface Finished {
  tally: Float64Array;
  milliseconds: number;
}

/** Replies come in the order of the requests. */
export type Reply = "ready" | Finished | { failure: string };
