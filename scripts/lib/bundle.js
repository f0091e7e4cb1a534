/** Packs the page, the module, the worker and the typeface into the files of dist/. */

import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";

import * as esbuild from "esbuild";
// @ts-expect-error This package ships no types.
import subsetFont from "subset-font";

import { ROOT, tool } from "./shell.js";

const DIST = path.join(ROOT, "dist");
const NOTICE =
  "/*! Likelihood Lab, MIT licence. Includes gifenc, lean-qr, xz-decompress, " +
  "xzwasm (© Steve Sanderson) and walloc (© Igalia), MIT licence, and Inter, " +
  "© The Inter Project Authors, SIL Open Font License 1.1 (openfontlicense.org) */";

/** @type {esbuild.BuildOptions} */
const COMMON = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  write: false,
  target: ["chrome111", "firefox121", "safari16.4"],
};

export async function bundle() {
  const inlined = {
    wasm: await readFile(path.join(ROOT, "www/generated/core_bg.wasm.xz"), "base64"),
    worker: await compile({ entryPoints: ["www/engine/worker.ts"], format: "iife" }),
    style: await compile({ entryPoints: ["www/page/style.css"] }),
    fonts: await fonts(),
    lessons: (await readFile(path.join(ROOT, "www/page/lessons/built-in.html"), "utf8")).replace(
      /\s+/g,
      " ",
    ),
  };
  // As one function, the script can give its own source to a saved page.
  const body = await compile({
    entryPoints: ["www/index.ts"],
    plugins: [inlining(inlined)],
    format: "iife",
    globalName: "api",
    banner: { js: NOTICE },
  });
  const call = `(function likelihoodLabBundle(){${body}return api})()`;
  const script = `var LikelihoodLab=${call};\n`;

  await rm(DIST, { recursive: true, force: true });
  await mkdir(DIST);
  await writeFile(path.join(DIST, "likelihood-lab.js"), script);
  await writeFile(path.join(DIST, "likelihood-lab.html"), await singleFile(script));
  await writeFile(path.join(DIST, "index.js"), `export const { run, figure } = ${call};\n`);
  const declarations = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck"];
  tool("typescript/bin/tsc", ...declarations, "--outDir", "dist/types");
}

/** @param {esbuild.BuildOptions} options */
async function compile(options) {
  const { outputFiles = [] } = await esbuild.build({ ...COMMON, ...options });
  return outputFiles[0].text;
}

/**
 * Serves `import value from "inlined:name"`.
 * @param {Record<string, unknown>} values
 * @returns {esbuild.Plugin}
 */
function inlining(values) {
  return {
    name: "inlined",
    setup(build) {
      build.onResolve({ filter: /^inlined:/ }, (module) => ({
        path: module.path.split(":")[1],
        namespace: "inlined",
      }));
      build.onLoad({ filter: /./, namespace: "inlined" }, (module) => ({
        contents: JSON.stringify(values[module.path]),
        loader: "json",
      }));
    },
  };
}

/** Inter, cut down to the characters that the source can show. */
async function fonts() {
  const folders = await Promise.all(
    ["src", "www/page"].map((folder) =>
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
    Object.entries({ 400: "Regular", 700: "SemiBold" }).map(async ([weight, name]) => {
      const whole = await readFile(
        path.join(ROOT, `node_modules/inter-ui/web/Inter-${name}.woff2`),
      );
      const subset = await subsetFont(whole, characters, {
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
