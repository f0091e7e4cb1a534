/** From a file on the user's disk to data. */

import { OwnData } from "../../engine/own-data.js";
import { ask } from "../../engine/reader.js";
import { MOST_DATA_BYTES, type NamedText } from "../../generated/catalog.js";
import type { Store } from "../../state/store.js";
import { openDialog } from "../dialog.js";
import { button, make } from "../dom.js";

/** A workbook of this size unpacks within a frame or two. */
const MOST_AT_ONCE = 30_000;

/** A file that cannot be opened leaves the data as they were. Any dialog opens in `parent`. */
export function readFile(
  file: File,
  store: Store,
  parent: HTMLElement,
  onRead: (data: OwnData) => void,
): void {
  const read = async (): Promise<void> => {
    if (file.size > MOST_DATA_BYTES) throw new Error("Files of up to 100 MB can be read.");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const texts = await ask(new OwnData(""), { kind: "file", bytes }, file.size > MOST_AT_ONCE);
    if (typeof texts === "string") throw new Error(texts);
    onRead(
      new OwnData(texts.length > 1 ? await chooseSheet(parent, texts) : (texts[0]?.text ?? "")),
    );
  };
  read().catch((error: unknown) => {
    const reason = error instanceof Error ? error.message : String(error);
    store.apply({
      state: store.state,
      problems: [`“${file.name}” could not be opened. ${reason}`],
    });
  });
}

/** If the dialog is dismissed, it never resolves. */
function chooseSheet(parent: HTMLElement, sheets: NamedText[]): Promise<string> {
  return new Promise((resolve) => {
    const choice = ({ name, text }: NamedText): HTMLElement =>
      button(name, () => {
        dialog.close();
        resolve(text);
      });
    const dialog = openDialog(parent, "Which sheet?", () => [
      make("div", { class: "choices" }, ...sheets.map(choice)),
    ]);
  });
}
