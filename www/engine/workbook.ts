/** From an .xlsx workbook to a text for each sheet. Only a worker has this code. */

import { writeCsv } from "hucre/csv";
import { readXlsx } from "hucre/xlsx";

export interface NamedText {
  name: string;
  text: string;
}

/** A line of text is the sheet's row of the same number. Empty sheets are left out. */
export async function sheetsOf(bytes: Uint8Array): Promise<NamedText[]> {
  const { sheets } = await readXlsx(bytes);
  const texts = sheets.map(({ name, rows }) => {
    const cells = rows.map((row) => row.map(written));
    return { name, text: writeCsv(cells, { delimiter: "\t" }) };
  });
  return texts.filter(({ text }) => text.trim() !== "");
}

function written(value: string | number | boolean | Date | null): string {
  if (value instanceof Date) return value.toISOString().replace(/T00:00:00.000Z$|\.\d+Z$/, "");
  const text = String(value ?? "");
  // With a fourth decimal, 1.234 cannot be taken for thousands.
  return typeof value === "number" && /\.\d{3}$/.test(text) ? `${text}0` : text;
}
