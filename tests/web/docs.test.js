import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { figure } from "../../dist/index.js";
import { ROOT } from "../../tools/lib/shell.js";
import { openApp, openHost, settingsOf, settled, useBrowser } from "./support.js";

useBrowser();

const NAMES = readdirSync(path.join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", ...NAMES.map((name) => `docs/${name}`)].map((name) => ({
  name,
  text: readFileSync(path.join(ROOT, name), "utf8"),
}));

/** Each match of the pattern's group, with its page. There must be some. */
function everywhere(pattern) {
  const found = PAGES.flatMap(({ name, text }) =>
    [...text.matchAll(pattern)].map((match) => [match[1], name]),
  );
  assert.ok(found.length > 0);
  return found;
}

test("every script prints what its comments say", () => {
  for (const [script, page] of everywhere(/```js\n([^`]*)```/g)) {
    const printed = execFileSync(process.execPath, ["--input-type=module", "-e", script], {
      cwd: ROOT,
      encoding: "utf8",
    });
    const promised = [...script.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]);
    assert.deepEqual(printed.trim().split("\n"), promised, page);
  }
});

test("every piece of HTML runs with no notice", async (t) => {
  for (const [html, name] of everywhere(/```html\n([^`]*)```/g)) {
    const page = await openHost(t, html);
    assert.ok((await settled(page)).trials > 0, name);
    assert.equal(await page.getByRole("alert").count(), 0, name);
  }
});

test("every link into the app opens with no notice", async (t) => {
  const page = await openApp(t);
  for (const [link] of everywhere(/`(?:likelihood-lab\.html)?#(\w+=[^`]*)`/g)) {
    await page.goto(page.url().replace(/(#.*)?$/, `#${link}`));
    await page.reload();
    await settled(page);
    assert.equal(await page.getByRole("alert").count(), 0, link);
  }
});

/** For a row that asks for more than its link, the changes that it has in mind. */
const FURTHER = {
  "n=1&trials=1e6": ["n=5", "n=100"],
  "scene=peeking&sides=2": ["n=2", "n=5", "n=10"],
  "scene=sprt": ["trials=2e7"],
  "scene=sprt&view=one&mu1=0.5&n=1000": ["trials=5e6"],
};

test("the figures that the teaching page promises are on screen", async () => {
  const rows = everywhere(/^(\| `#.*\|.*\d\.\d.*\|)$/gm);
  for (const [row] of rows) {
    const [, link, claim] = /`#([^`]*)`[^|]*\|(.*)/.exec(row);
    let shown = "";
    for (const more of ["", ...(FURTHER[link] ?? [])]) {
      const svg = await figure(settingsOf(`${link}&${more}`));
      shown += svg.replace(/<[^>]*>/g, " ");
    }
    const numbers = shown.match(/\d+\.\d+/g).map(Number);
    for (const [, stated, decimals, percent] of claim.matchAll(/(\d+\.(\d+))(%?)/g)) {
      const isNear = (value) => Math.abs(value - stated) < 0.51 * 10 ** -decimals.length;
      const isShown = (value) => isNear(value) || (percent && isNear(100 * value));
      assert.ok(numbers.some(isShown), `${stated} in ${row}`);
    }
  }
});

test("every file that a page points to exists", () => {
  for (const [target, page] of everywhere(/(?:\]\(|<img src=")(?!https?:)([^)#"]+)/g))
    assert.ok(existsSync(path.join(ROOT, path.dirname(page), target)), `${page}: ${target}`);
  for (const [target, page] of everywhere(/`((?:src|www|tests|tools)\/[^`]*)`/g))
    assert.ok(
      /generated/.test(target) || existsSync(path.join(ROOT, target)),
      `${page}: ${target}`,
    );
});
