/** The licence texts of everything in the built files. */

import { readFileSync } from "node:fs";
import path from "node:path";

// @ts-expect-error This package does not export its types.
import license from "esbuild-plugin-license";

import { fail, ROOT } from "./shell.js";

/** @typedef {{ name: string, terms: string, authors: string, text: string }} Part */
/** @typedef {{ name: string, version: string, license?: string, author?: { name: string } }} Manifest */

/** @param {string} file */
const read = (file) => readFileSync(path.join(ROOT, file), "utf8");

/** No package describes these. */
const OTHERS = [
  { name: "Rust’s standard library", authors: "The Rust Project Contributors" },
  { name: "xzwasm", authors: "Steve Sanderson" },
  { name: "walloc", authors: "2020 Igalia, S.L." },
].map((part) => ({ ...part, terms: "MIT", text: "" }));

/**
 * An esbuild plugin that adds each bundled package to `parts`.
 * @param {Part[]} parts
 */
export function collectPackages(parts) {
  return license({
    banner: "/*! Likelihood Lab, MIT licence. Its parts' licences are in this file. */",
    thirdParty: {
      output: {
        /** @param {{ packageJson: Manifest, licenseText: string }[]} packages */
        template(packages) {
          for (const { packageJson, licenseText: text } of packages) {
            const { name, version, license: terms = "", author } = packageJson;
            parts.push({ name: `${name} ${version}`, terms, authors: author?.name ?? "", text });
          }
          return "";
        },
      },
    },
  });
}

/**
 * Parts with the same text share one copy of it.
 * @param {Part[]} packages
 */
export function licences(packages) {
  const crates = read("www/generated/licences.txt")
    .split("\f")
    .filter(Boolean)
    .map((record) => {
      const [name, terms, authors, ...lines] = record.split("\n");
      return { name, terms, authors, text: lines.join("\n") };
    });
  const whole = [
    { name: "Likelihood Lab", text: read("LICENSE") },
    { name: "Inter", text: read("node_modules/inter-ui/LICENSE.txt") },
    ...[...packages, ...crates, ...OTHERS].map((part) => ({ ...part, text: textOf(part) })),
  ];
  /** @type {Map<string, { names: string[], text: string }>} */
  const groups = new Map();
  for (const { name, text } of whole) {
    const words = text.replace(/\s+/g, " ").trim();
    const names = [...(groups.get(words)?.names ?? []), name];
    groups.set(words, { names, text: text.replaceAll("\r", "").trim() });
  }
  return [...groups.values()]
    .map(({ names, text }) => `======== ${names.join(", ")}\n\n${text}\n`)
    .join("\n");
}

/**
 * A package that says MIT and ships no text gets the standard one, in its authors' names.
 * @param {Part} part
 */
function textOf({ name, terms, authors, text }) {
  if (text.trim()) return text;
  if (!/\bMIT\b/.test(terms) || terms.includes("AND")) fail(`${name} has no licence text.`);
  const holder = authors.replace(/ <.*?>/g, "") || `the authors of ${name}`;
  return read("LICENSE").replace(/^Copyright .*/m, `Copyright (c) ${holder}`);
}
