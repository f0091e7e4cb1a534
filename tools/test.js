/** npm test: formatters, linters, the type checker, then the Rust, Node and browser tests. */

import { readdirSync } from "node:fs";
import path from "node:path";

import { build } from "./lib/build.js";
import { format } from "./lib/format.js";
import { must, ROOT, tool } from "./lib/shell.js";
import { ensureRustLinters, WASM_TARGET } from "./lib/toolchain.js";

await build();
ensureRustLinters();
const { ensureBrowser } = await import("./lib/browser.js");
ensureBrowser();

format("check");
must("cargo", "clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings");
must("cargo", "clippy", "--locked", "--target", WASM_TARGET, "--", "-D", "warnings");
tool("eslint/bin/eslint.js", "--max-warnings=0", ".");
tool("typescript/bin/tsc");
tool("typescript/bin/tsc", "--project", "tools");

must("cargo", "test", "--locked", "--workspace");
const tests = readdirSync(path.join(ROOT, "tests", "web")).filter((name) =>
  name.endsWith(".test.js"),
);
const files = tests.map((name) => path.join("tests", "web", name));
must(process.execPath, "--test", "--test-concurrency=1", "--test-reporter=spec", ...files);
