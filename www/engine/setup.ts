/** A run, with the user's data beside it. */

import type { Edit, Result } from "../generated/catalog.js";
import { Run } from "../generated/core.js";
import { type OwnData, withoutData } from "./own-data.js";
import { ask } from "./reader.js";

export class Setup {
  readonly run: Run;
  readonly data: OwnData | undefined;
  /** Of large data, once it has been made. */
  survey: Uint8Array | undefined;

  /** With no `previous`, `edits` apply to the defaults. */
  constructor(edits: readonly Edit[], data: OwnData | undefined, previous?: Run) {
    const settings = withoutData(edits);
    this.run = previous?.revised(settings, data?.input) ?? new Run(settings, data?.input);
    this.data = data;
  }

  /** The settings that were chosen, without the data. */
  get chosen(): [string, string][] {
    return withoutData(this.run.chosen());
  }

  /** Has large data surveyed. Free the run only after this has ended. */
  async prepare(mayUseWorker: boolean): Promise<void> {
    if (!this.run.isWaiting || !this.data) return;
    this.survey = await ask(this.data, { kind: "survey", settings: this.chosen }, mayUseWorker);
    this.run.accept(this.survey);
  }

  result(): Result {
    const result = this.run.result();
    if (this.data && this.run.takesData) result.settings.data = this.data.given;
    return result;
  }
}
