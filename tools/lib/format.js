/** The formatters, to rewrite the source or only to check it. */

import { must, tool } from "./shell.js";

/** @param {"check" | "write"} mode */
export function format(mode) {
  must("cargo", "fmt", "--all", ...(mode === "check" ? ["--check"] : []));
  tool("prettier/bin/prettier.cjs", `--${mode}`, "--log-level=warn", ".");
}
