/** What the page and its workers say to each other. */

import type { Edit } from "../generated/catalog.js";

import type { Content } from "./own-data.js";
import type { Answer, Query } from "./queries.js";
import type { NamedText } from "./workbook.js";

export interface Range {
  first: number;
  count: number;
}

export type Request =
  | { module: WebAssembly.Module }
  | { job: number; settings: readonly Edit[]; digest: Uint8Array | undefined; range: Range }
  /** With no content, of the same data as last time. */
  | { query: Query; content: Content | undefined }
  | { workbook: Uint8Array };

export interface Finished {
  tally: Uint8Array;
  milliseconds: number;
}

/** Replies come in the order of the requests. */
export type Reply =
  "ready" | Finished | { answer: Answer } | { sheets: NamedText[] } | { failure: string };
