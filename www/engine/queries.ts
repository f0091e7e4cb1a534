/** What can be asked about the user's data, and the answers from whichever thread holds them. */

import type { Edit, Edited, Excerpt, TableEdit, TableView } from "../generated/catalog.js";
import { Run, Sheet } from "../generated/core.js";
import { type Content, toText } from "./own-data.js";

interface Settings {
  settings: readonly Edit[];
}

interface Queries {
  digest: Settings & { answer: Uint8Array };
  view: Settings & { first: number; count: number; answer: TableView };
  edited: Settings & { edit: TableEdit; answer: Edited };
  excerpt: Settings & { answer: Excerpt };
}

export type Kind = keyof Queries;
export type Answer<Asked extends Kind = Kind> = Queries[Asked]["answer"];
export type Query<Asked extends Kind = Kind> = {
  [Each in Asked]: { kind: Each } & Omit<Queries[Each], "answer">;
}[Asked];

/** A string would be copied into the core one character at a time. */
export function sheetOf(content: Content): Sheet {
  return new Sheet(new TextEncoder().encode(toText(content)));
}

export function answer(sheet: Sheet, query: Query): Answer {
  const run = new Run(query.settings);
  try {
    switch (query.kind) {
      case "digest":
        return sheet.digest(run);
      case "view":
        return sheet.view(run, query.first, query.count);
      case "edited":
        return sheet.edited(run, query.edit);
      case "excerpt":
        return sheet.excerpt(run);
    }
  } finally {
    run.free();
  }
}
