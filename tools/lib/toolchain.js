/** Installs whatever the build lacks: npm packages, and a Rust that can target WebAssembly. */

import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

import { CACHE, fail, must, output, ROOT } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";

/** conda-forge's compiler and wasm library must be of one version. */
const CONDA_RUST = "1.96.0";
const CONDA_PREFIX = path.join(CACHE, `rust-${CONDA_RUST}`);
const OLDEST_RUST =
  /rust-version = "(.+)"/.exec(readFileSync(path.join(ROOT, "Cargo.toml"), "utf8"))?.[1] ?? "";

export function ensurePackages() {
  const [wanted, installed] = ["package-lock.json", "node_modules/.package-lock.json"].map(
    (file) => statSync(path.join(ROOT, file), { throwIfNoEntry: false })?.mtimeMs ?? 0,
  );
  if (installed < wanted) must("npm", "ci", "--include=dev", "--ignore-scripts");
}

/** Leaves a suitable cargo first on this process's PATH. */
export function ensureRust() {
  if (canTargetWasm()) return;
  if (!existsSync(CONDA_PREFIX) && isRecent()) {
    console.log("Adding Rust's WebAssembly target with rustup…");
    if (output("rustup", "target", "add", WASM_TARGET) !== undefined && canTargetWasm()) return;
  }
  const folders = ["bin", path.join("Library", "bin")].map((folder) =>
    path.join(CONDA_PREFIX, folder),
  );
  process.env.PATH = [...folders, process.env.PATH].join(path.delimiter);
  if (canTargetWasm()) return;

  const conda = ["micromamba", "mamba", "conda"].find((program) => output(program, "--version"));
  if (conda) {
    console.log(`Installing Rust ${CONDA_RUST} with its WebAssembly target from conda-forge…`);
    const packages = ["rust", `rust-std-${WASM_TARGET}`].map((name) => `${name}=${CONDA_RUST}`);
    const channel = ["--override-channels", "-c", "conda-forge"];
    output(conda, "create", "-y", "-q", "-p", CONDA_PREFIX, ...channel, ...packages);
  }
  if (!canTargetWasm()) {
    fail(
      `The build needs Rust ${OLDEST_RUST} or later with the ${WASM_TARGET} target. Either install ` +
        `rustup (https://rustup.rs) and run\n\n  rustup update stable\n  rustup target add ${WASM_TARGET}\n\n` +
        "or install micromamba, and this command will fetch Rust from conda-forge.",
    );
  }
}

export function ensureRustLinters() {
  const hasLinters = () =>
    output("cargo", "fmt", "--version") && output("cargo", "clippy", "--version");
  if (!hasLinters()) output("rustup", "component", "add", "rustfmt", "clippy");
  if (!hasLinters())
    fail("The tests need Rust's linters. Run: rustup component add rustfmt clippy");
}

function isRecent() {
  const version = output("rustc", "--version")?.split(" ")[1];
  return version !== undefined && version.localeCompare(OLDEST_RUST, "en", { numeric: true }) >= 0;
}

function canTargetWasm() {
  return (
    isRecent() &&
    existsSync(output("rustc", "--print", "target-libdir", "--target", WASM_TARGET) ?? "")
  );
}
