/** What every input in the panel of controls has. */

import type { Control } from "../generated/catalog.js";

export interface Field {
  element: HTMLElement;
  /** A refused field keeps what was typed, so that it can be corrected. */
  update: (control: Control, isRefused: boolean) => void;
  /** Enters a value that was typed and left, unless its box is this one. */
  enterTyped?: (except: EventTarget | undefined) => void;
}
