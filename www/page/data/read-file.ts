/** From a file on the user's disk to data. */

import { OwnData } from "../../engine/own-data.js";
import { ask, readWorkbook } from "../../engine/reader.js";
import type { NamedText } from "../../engine/workbook.js";
import { MOST_DATA_BYTES } from "../../generated/catalog.js";
import type { Store } from "../../state/store.js";
import { openDialog } from "../dialog.js";
import { button, make } from "../dom.js";

/** A larger file is searched in a worker, whose memory is given back. */
const MOST_AT_ONCE = 1e6;
/** A million rows take less. Unpacked, a workbook needs about fifty times its size. */
const MOST_WORKBOOK_BYTES = 30e6;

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
    const isWorkbook = /\.xls[xm]$/i.test(file.name);
    onRead(new OwnData(isWorkbook ? await sheetIn(bytes, parent) : await textIn(file, bytes)));
  };
  read().catch((error: unknown) => {
    const reason = error instanceof Error ? error.message : String(error);
    store.apply({
      state: store.state,
      problems: [`“${file.name}” could not be opened. ${reason}`],
    });
  });
}

async function textIn(file: File, bytes: Uint8Array): Promise<string> {
  const encoding = await ask(
    new OwnData(""),
    { kind: "encoding", bytes },
    file.size > MOST_AT_ONCE,
  );
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file, encoding);
  });
  if (typeof reader.result !== "string") throw new Error(reader.error?.message);
  return reader.result;
}

async function sheetIn(bytes: Uint8Array, parent: HTMLElement): Promise<string> {
  if (bytes.length > MOST_WORKBOOK_BYTES) throw new Error("Workbooks of up to 30 MB can be read.");
  const sheets = await readWorkbook(bytes);
  if (sheets.length > 1) return chooseSheet(parent, sheets);
  if (!sheets[0]) throw new Error("It is empty.");
  return sheets[0].text;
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
