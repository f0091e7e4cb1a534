/** Makes dist/ from the source. */

import path from "node:path";

import { must, output, tool } from "./shell.js";
import { ensurePackages, ensureRust, WASM_TARGET } from "./toolchain.js";

const MODULE = "www/generated/core_bg.wasm";
/** Sorting by name puts like functions side by side, where they compress well. */
const SHRINK = [
  "-Oz",
  "--one-caller-inline-max-function-size=20",
  "-Oz",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
];

/** @param {string[]} args */
const xtask = (...args) =>
  must("cargo", "run", "--locked", "--quiet", "--package", "xtask", "--", ...args);

export async function build() {
  ensurePackages();
  ensureRust();
  const target = ["--target", WASM_TARGET];
  must("cargo", "build", "--locked", "--release", "--package", "likelihood-module", ...target);
  const { target_directory: built } = JSON.parse(
    output("cargo", "metadata", "--no-deps", "--format-version=1") ?? "",
  );
  const compiled = path.join(built, WASM_TARGET, "release", "likelihood_module.wasm");
  xtask("bind", compiled, path.dirname(MODULE));
  tool("binaryen/bin/wasm-opt", ...SHRINK, MODULE, "-o", MODULE);
  xtask("pack", MODULE, `${MODULE}.xz`);

  // Imported late, since it needs the packages that were only just installed.
  const { bundle } = await import("./bundle.js");
  await bundle();
}
