/** What can be asked about the user's data, and the answers from whichever thread holds them. */

import type { Edit, Excerpt } from "../generated/catalog.js";
import { Run, type Sheet } from "../generated/core.js";

interface Queries {
  survey: { answer: Uint8Array };
  excerpt: { answer: Excerpt };
}

export type Kind = keyof Queries;
export type Answer<Asked extends Kind = Kind> = Queries[Asked]["answer"];
export type Query<Asked extends Kind = Kind> = {
  [Each in Asked]: { kind: Each; settings: readonly Edit[] } & Omit<Queries[Each], "answer">;
}[Asked];

export function answer(sheet: Sheet, query: Query): Answer {
  const run = new Run(query.settings);
  try {
    switch (query.kind) {
      case "survey":
        return sheet.survey(run);
      case "excerpt":
        return sheet.excerpt(run);
    }
  } finally {
    run.free();
  }
}
