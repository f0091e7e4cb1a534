/** From a file on the user's disk to data. */

import { OwnData } from "../engine/own-data.js";
import { MOST_DATA_BYTES } from "../generated/catalog.js";
import type { Store } from "../state/store.js";

export function readFile(file: File, store: Store, onRead: (data: OwnData) => void): void {
  const reader = new FileReader();
  reader.onload = () => {
    onRead(new OwnData(reader.result as string));
  };
  reader.onerror = () => {
    store.apply({ state: store.state, problems: [`“${file.name}” could not be opened.`] });
  };
  // Enough of a file that is too large for the core to refuse it, even at two bytes a letter.
  reader.readAsText(file.size > MOST_DATA_BYTES ? file.slice(0, 2 * MOST_DATA_BYTES + 4) : file);
}
