/** Running programs from the project's root. */

import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Tools that outlive a checkout. */
export const CACHE = path.join(
  process.env.XDG_CACHE_HOME ?? path.join(homedir(), ".cache"),
  "likelihood-lab",
);

/**
 * Runs a program, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function must(program, ...args) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = program === "npm" && process.platform === "win32";
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", shell });
  if (status !== 0) fail(`Failed: ${[program, ...args].join(" ")}\n${error?.message ?? ""}`);
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @returns {string | undefined}
 */
export function output(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * Runs a script that an installed package ships.
 * @param {string} script its path under node_modules
 * @param {string[]} args
 */
export function tool(script, ...args) {
  must(process.execPath, path.join(ROOT, "node_modules", script), ...args);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}
