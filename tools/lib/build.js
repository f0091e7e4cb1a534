/** Makes dist/ from the source. */

import { homedir } from "node:os";
import path from "node:path";

import { must, output, ROOT, tool } from "./shell.js";
import { ensurePackages, ensureRust, WASM_TARGET } from "./toolchain.js";

const MODULE = "www/generated/core_bg.wasm";
/** @param {string[]} args */
const xtask = (...args) =>
  must("cargo", "run", "--locked", "--quiet", "--package", "xtask", "--", ...args);

/** A panic's message names its source file, which must not give away the builder's folders. */
function withoutOwnPaths() {
  const folders = {
    "/cargo": process.env.CARGO_HOME ?? path.join(homedir(), ".cargo"),
    "/rust": output("rustc", "--print", "sysroot"),
    ".": path.resolve(ROOT),
  };
  const flags = Object.entries(folders).map(([to, from]) => `--remap-path-prefix=${from}=${to}`);
  return ["--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}

export async function build() {
  ensurePackages();
  ensureRust();
  // Listing cdylib beside rlib in Cargo.toml would turn link-time optimisation off.
  const module = ["--lib", "--crate-type", "cdylib", "--target", WASM_TARGET];
  must("cargo", "rustc", "--locked", "--release", ...module, ...withoutOwnPaths());
  const { target_directory: built } = JSON.parse(
    output("cargo", "metadata", "--no-deps", "--format-version=1") ?? "",
  );
  const compiled = path.join(built, WASM_TARGET, "release", "likelihood_lab.wasm");
  xtask("bind", compiled, path.dirname(MODULE));
  tool("binaryen/bin/wasm-opt", "-O2", "--strip-debug", "--strip-producers", MODULE, "-o", MODULE);
  xtask("pack", MODULE, `${MODULE}.xz`);

  // Imported late, since it needs the packages that were only just installed.
  const { bundle } = await import("./bundle.js");
  await bundle();
}
