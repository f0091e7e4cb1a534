/** From a file on the user's disk to data. */

import { OwnData } from "../../engine/own-data.js";
import { expectLargeData, readWorkbook } from "../../engine/reader.js";
import type { NamedText } from "../../engine/workbook.js";
import { MOST_DATA_BYTES } from "../../generated/catalog.js";
import { encodingOf } from "../../generated/core.js";
import type { Store } from "../../state/store.js";
import { openDialog } from "../dialog.js";
import { button, make } from "../dom.js";

/** So much of a file tells its encoding. */
const SAMPLE_BYTES = 2 ** 18;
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
    const isWorkbook = /\.xls[xm]$/i.test(file.name);
    onRead(new OwnData(isWorkbook ? await sheetIn(file, parent) : await textIn(file)));
  };
  read().catch((error: unknown) => {
    const reason = error instanceof Error ? error.message : String(error);
    store.apply({
      state: store.state,
      problems: [`“${file.name}” could not be opened. ${reason}`],
    });
  });
}

async function textIn(file: File): Promise<string> {
  if (file.size > SAMPLE_BYTES) expectLargeData();
  const start = new Uint8Array(await file.slice(0, SAMPLE_BYTES).arrayBuffer());
  const encoding = encodingOf(start, start.length === file.size);
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file, encoding);
  });
  if (typeof reader.result !== "string") throw new Error(reader.error?.message);
  return reader.result;
}

async function sheetIn(file: File, parent: HTMLElement): Promise<string> {
  if (file.size > MOST_WORKBOOK_BYTES) throw new Error("Workbooks of up to 30 MB can be read.");
  const sheets = await readWorkbook(new Uint8Array(await file.arrayBuffer()));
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
