/** The embedded typeface, and the table of its widths that the core lays text out by. */

import { readFile } from "node:fs/promises";
import path from "node:path";

// @ts-expect-error This package ships no types.
import fontverter from "fontverter";
import { Blob, Face, Font } from "harfbuzzjs";

import { ROOT } from "./shell.js";

export const ADVANCES_FILE = path.join(ROOT, "src/draw/font/advances.rs");

/** The file for each CSS weight. */
export const FACES = {
  400: path.join(ROOT, "node_modules/inter-ui/web/Inter-Regular.woff2"),
  700: path.join(ROOT, "node_modules/inter-ui/web/Inter-SemiBold.woff2"),
};

/** Later code points are icons and private use. */
const LAST_CODE = 0x2bff;

/** @param {string} file */
async function measure(file) {
  const face = new Face(new Blob(await fontverter.convert(await readFile(file), "sfnt")));
  const font = new Font(face);
  /** @type {{ first: number, advances: number[] }[]} */
  const runs = [];
  for (let code = 0x20; code <= LAST_CODE; code++) {
    const glyph = font.nominalGlyph(code);
    if (glyph === undefined) continue;
    const last = runs.at(-1);
    if (last && last.first + last.advances.length === code)
      last.advances.push(font.glyphHAdvance(glyph));
    else runs.push({ first: code, advances: [font.glyphHAdvance(glyph)] });
  }
  const rows = runs.map(
    ({ first, advances }) => `    (0x${first.toString(16)}, &[${advances.join(", ")}]),\n`,
  );
  return { unitsPerEm: face.upem, table: `super::Advances = &[\n${rows.join("")}];\n` };
}

/** What `ADVANCES_FILE` should hold. */
export async function advancesSource() {
  const [regular, bold] = [await measure(FACES[400]), await measure(FACES[700])];
  return [
    "//! Written from Inter by `npm run font`.\n",
    `pub const UNITS_PER_EM: f64 = ${regular.unitsPerEm}.0;\n`,
    `pub static REGULAR: ${regular.table}`,
    `pub static BOLD: ${bold.table}`,
  ].join("\n");
}
