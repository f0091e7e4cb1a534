/** Packs the page, the module, the worker and the typeface into the files of dist/. */

import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";

import * as esbuild from "esbuild";
import { parseFragment } from "parse5";
// @ts-expect-error This package ships no types.
import subsetFont from "subset-font";

import { FACES } from "./font.js";
import { collectPackages, licences } from "./licences.js";
import { ROOT, tool } from "./shell.js";

const DIST = path.join(ROOT, "dist");

/** @type {esbuild.BuildOptions} */
const COMMON = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  write: false,
  target: ["chrome111", "firefox121", "safari16.4"],
};

export async function bundle() {
  /** @type {import("./licences.js").Part[]} */
  const packages = [];
  const code = await compile({
    entryPoints: ["www/index.ts"],
    plugins: [inlining, collectPackages(packages)],
    format: "iife",
    globalName: "api",
  });
  const worker = await compile({
    entryPoints: ["www/engine/worker.ts"],
    plugins: [collectPackages(packages)],
    format: "iife",
  });
  const assets = {
    main: `function main(likelihoodLabAssets){"use strict";likelihoodLabAssets.main??=String(main);${code}return api}`,
    worker,
    style: await compile({ entryPoints: ["www/page/style.css"] }),
    lessons: await lessons(),
    licences: licences(packages),
    fonts: await fonts(),
    wasm: await readFile(path.join(ROOT, "www/generated/core_bg.wasm.xz"), "base64"),
  };
  const { callForBundlers, callForPages } = await importSource("www/script.ts");
  const call = callForBundlers(assets);

  await rm(DIST, { recursive: true, force: true });
  await mkdir(DIST);
  await writeFile(path.join(DIST, "likelihood-lab.js"), `var LikelihoodLab=${call};\n`);
  await writeFile(
    path.join(DIST, "likelihood-lab.html"),
    await singleFile(`var LikelihoodLab=${callForPages(assets)};`),
  );
  await writeFile(path.join(DIST, "index.js"), `export const { run, figure } = ${call};\n`);
  await writeFile(path.join(DIST, "LICENCES.txt"), assets.licences);
  const declarations = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck"];
  tool("typescript/bin/tsc", ...declarations, "--outDir", "dist/types");
}

/** @param {esbuild.BuildOptions} options */
async function compile(options) {
  const { outputFiles = [] } = await esbuild.build({ ...COMMON, ...options });
  return outputFiles[0].text;
}

/**
 * Loads TypeScript into this process.
 * @param {string} file
 */
export async function importSource(file) {
  const source = await compile({ entryPoints: [file], format: "esm" });
  return import(`data:text/javascript,${encodeURIComponent(source)}`);
}

/**
 * Serves `import value from "inlined:name"` from the assets that the code is called with.
 * @type {esbuild.Plugin}
 */
const inlining = {
  name: "inlined",
  setup(build) {
    build.onResolve({ filter: /^inlined:/ }, (module) => ({
      path: module.path.split(":")[1],
      namespace: "inlined",
    }));
    build.onLoad({ filter: /./, namespace: "inlined" }, ({ path: name }) => ({
      contents: `export default likelihoodLabAssets${name === "all" ? "" : `.${name}`}`,
    }));
  },
};

/** Parsed here, since a page that requires Trusted Types may parse no markup. */
async function lessons() {
  const markup = await readFile(path.join(ROOT, "www/page/lessons/built-in.html"), "utf8");
  /** @type {(node: import("parse5").DefaultTreeAdapterTypes.ChildNode) => unknown} */
  const tree = (node) =>
    "tagName" in node
      ? {
          tag: node.tagName,
          attributes: node.attrs.map(({ name, value }) => [name, value]),
          children: node.childNodes.map(tree),
        }
      : "value" in node
        ? node.value.replace(/\s+/g, " ")
        : "";
  return parseFragment(markup)
    .childNodes.filter((node) => "tagName" in node)
    .map(tree);
}

/** Inter, cut down to the characters that the source can show. */
async function fonts() {
  const folders = await Promise.all(
    ["src", "www/page", "www/state"].map((folder) =>
      readdir(path.join(ROOT, folder), { recursive: true, withFileTypes: true }),
    ),
  );
  const files = folders.flat().filter((entry) => entry.isFile());
  const sources = await Promise.all(
    files.map((file) => readFile(path.join(file.parentPath, file.name), "utf8")),
  );
  const printable = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
  const characters = [...new Set(`${printable}${sources.join("").replace(/\/\/.*/g, "")}`)].join(
    "",
  );
  return Promise.all(
    Object.entries(FACES).map(async ([weight, file]) => {
      const subset = await subsetFont(await readFile(file), characters, {
        targetFormat: "woff2",
        noLayoutClosure: true,
        keepFeatures: ["kern"],
      });
      return { weight, base64: subset.toString("base64") };
    }),
  );
}

/** @param {string} script */
async function singleFile(script) {
  const page = await readFile(path.join(ROOT, "index.html"), "utf8");
  return page
    .replace(
      /<p>Likelihood Lab is not built.*<\/p>/,
      "<p>Likelihood Lab needs JavaScript, and Chrome 111, Firefox 121, Safari 16.4 or later.</p>",
    )
    .replace('<script src="dist/likelihood-lab.js"></script>', () => `<script>${script}</script>`);
}
