import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { cp, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { build } from "esbuild";
import semver from "semver";

import { run } from "../../dist/index.js";
import { ROOT } from "../../tools/lib/shell.js";
import { download, needs, newPage, scratch, settled, useBrowser } from "./support.js";

useBrowser();

async function assertWorks(t, folder) {
  const program = `import { figure, run } from "likelihood-lab";
    console.log(JSON.stringify([(await run({ n: 5 })).rejections, (await figure()).slice(0, 4)]));`;
  // With no PATH, there is no Rust.
  const printed = execFileSync(process.execPath, ["--input-type=module"], {
    cwd: folder,
    input: program,
    env: {},
  });
  assert.deepEqual(JSON.parse(printed), [(await run({ n: 5 })).rejections, "<svg"]);

  const stdin = { contents: `import "likelihood-lab"`, resolveDir: folder };
  // Vite 6's default, which moves helpers for class fields out to the top of the bundle.
  const target = ["es2020", "edge88", "firefox78", "chrome87"];
  const { outputFiles } = await build({ stdin, target, bundle: true, minify: true, write: false });
  const page = await newPage(t);
  await page.setContent(`<likelihood-lab n="5"></likelihood-lab>`);
  await page.addScriptTag({ content: outputFiles[0].text });
  assert.deepEqual(await settled(page), await run({ n: 5 }));
  const saved = await scratch("saved.html", await download(page, "Save as one HTML file"));
  await page.goto(pathToFileURL(saved).href);
  assert.deepEqual(await settled(page), await run({ n: 5 }));

  const uses = {
    es2022: `import { run } from "likelihood-lab"; export const { trials } = await run();`,
    "es2022,dom": `import "likelihood-lab"; document.createElement("likelihood-lab").style.top;`,
  };
  for (const [libraries, source] of Object.entries(uses)) {
    await writeFile(path.join(folder, "use.mts"), source);
    const types = ["--typeRoots", `${ROOT}/node_modules/@types`, "--types", "node"];
    const options = ["--noEmit", "--strict", "--module", "nodenext", "--lib", libraries, ...types];
    execFileSync(
      process.execPath,
      [`${ROOT}/node_modules/typescript/bin/tsc`, ...options, "use.mts"],
      {
        cwd: folder,
        stdio: "inherit",
      },
    );
  }
}

const project = async () => path.dirname(await scratch("package.json", "{}"));

test("the packed package works outside the checkout, in Node and through a bundler", async (t) => {
  const [source, folder] = [await project(), await project()];
  // Some versions of npm build while packing whatever they are told, so a copy is packed.
  await Promise.all(
    ["package.json", "dist"].map((name) =>
      cp(`${ROOT}/${name}`, `${source}/${name}`, { recursive: true }),
    ),
  );
  execSync("npm pkg delete scripts.prepare", { cwd: source });
  const packed = execSync("npm pack --silent", { cwd: source, encoding: "utf8" }).trim();
  execSync(`npm install --offline --silent "${path.join(source, packed)}"`, { cwd: folder });
  await assertWorks(t, folder);
});

const skip = !process.env.LONG_TESTS && "takes minutes: npm run test:long";

test("so does an install from git, which builds as it goes", { skip }, async (t) => {
  const folder = await project();
  execSync(`npm install --silent "git+file://${ROOT}"`, { cwd: folder, stdio: "inherit" });
  await assertWorks(t, folder);
});

test("the module names no folder of its builder", async () => {
  const module = await readFile(`${ROOT}/www/generated/core_bg.wasm`, "latin1");
  assert.ok(module.includes("/cargo"), "the files of crates are named, for panics");
  for (const own of [ROOT, ".cargo", ".rustup", ".cache"]) assert.ok(!module.includes(own), own);
});

test("every locked package runs on the oldest Node that we claim", async () => {
  const { packages } = JSON.parse(await readFile(`${ROOT}/package-lock.json`));
  const oldest = semver.minVersion(packages[""].engines.node);
  const isTooNew = (name) => !semver.satisfies(oldest, packages[name].engines?.node ?? "*");
  assert.deepEqual(Object.keys(packages).filter(isTooNew), []);
});

const checkout = needs("git", "-C", ROOT, "rev-parse");

test("a checkout that asks for CRLF still gets line feeds", checkout, () => {
  const show = ["-c", "core.autocrlf=true", "cat-file", "--filters", "HEAD:docs/settings.md"];
  assert.doesNotMatch(execFileSync("git", show, { cwd: ROOT, encoding: "utf8" }), /\r/);
});
