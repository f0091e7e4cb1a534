/** Makes dist/ from the source. */

import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

import { must, output, tool } from "./shell.js";
import { ensurePackages, ensureRust, WASM_TARGET } from "./toolchain.js";

const MODULE = "www/generated/core_bg.wasm";

export async function build() {
  ensurePackages();
  ensureRust();
  must("cargo", "fetch", "--locked", "--quiet");
  must(
    "cargo",
    "build",
    "--locked",
    "--release",
    "--lib",
    "--target",
    WASM_TARGET,
    "--config",
    anonymousPaths(),
  );
  const { target_directory: target } = JSON.parse(
    output("cargo", "metadata", "--no-deps", "--format-version=1") ?? "",
  );
  const compiled = path.join(target, WASM_TARGET, "release", "likelihood_lab.wasm");
  must(
    "cargo",
    "run",
    "--locked",
    "--quiet",
    "--package",
    "xtask",
    "--",
    "bind",
    compiled,
    path.dirname(MODULE),
  );
  tool("binaryen/bin/wasm-opt", "-O2", "--strip-debug", "--strip-producers", MODULE, "-o", MODULE);

  // Imported late, since it needs the packages that were only just installed.
  const { bundle } = await import("./bundle.js");
  await bundle();
}

/** A cargo setting that keeps the builder's home folder out of the module's panic messages. */
function anonymousPaths() {
  const sources = path.join(
    process.env.CARGO_HOME ?? path.join(homedir(), ".cargo"),
    "registry",
    "src",
  );
  const registries = existsSync(sources) ? readdirSync(sources) : [];
  const flags = registries.map(
    (registry) => `--remap-path-prefix=${path.join(sources, registry)}=crates`,
  );
  return `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`;
}
