/** npm run font: rewrites the table of text widths, after the typeface has changed. */

import { writeFile } from "node:fs/promises";

import { ADVANCES_FILE, advancesSource } from "./lib/font.js";

await writeFile(ADVANCES_FILE, await advancesSource());
