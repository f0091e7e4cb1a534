/** The formatters, to rewrite the source or only to check it. */

import { readdirSync } from "node:fs";
import path from "node:path";

import { must, ROOT, tool } from "./shell.js";

/** @param {"check" | "write"} mode */
export function format(mode) {
  // A macro declares the models, and rustfmt does not look inside it.
  const folder = path.join(ROOT, "src", "models");
  const models = readdirSync(folder).map((name) => path.join(folder, name));
  must("cargo", "fmt", "--all", "--", ...(mode === "check" ? ["--check"] : []), ...models);
  tool("prettier/bin/prettier.cjs", `--${mode}`, "--log-level=warn", ".");
}
