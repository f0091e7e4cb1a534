/** What slides, style sheets, addresses and policies do to a widget. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { run } from "../../dist/index.js";
import { SINGLE_FILE } from "../../tools/lib/browser.js";
import {
  download,
  newPage,
  openApp,
  openHost,
  press,
  serve,
  settled,
  type,
  useBrowser,
} from "./support.js";

useBrowser();

const deck = (slides, options = {}) => `<meta charset="utf-8">
  <link rel="stylesheet" href="/node_modules/reveal.js/dist/reveal.css">
  <link rel="stylesheet" href="/node_modules/reveal.js/dist/theme/white.css">
  <div class="reveal"><div class="slides">${slides.map((slide) => `<section>${slide}</section>`).join("")}</div></div>
  <script src="/node_modules/reveal.js/dist/reveal.js"></script>
  <script src="/node_modules/reveal.js/dist/plugin/notes.js"></script>
  <script>Reveal.initialize({ width: 1280, height: 720, transition: "none", plugins: [RevealNotes], ...${JSON.stringify(options)} })</script>`;

const lab = (attributes) => `<likelihood-lab ${attributes}></likelihood-lab>`;
const THREE = `controls="n trials sigma"`;
const slideOf = (page) => page.evaluate(() => window.Reveal.getIndices().h);

test("a widget fits the room that its slide leaves", async (t) => {
  const pair = `<div style="display: flex; gap: 20px">${lab(THREE)}${lab(`${THREE} n="3"`)}</div>`;
  const slides = [`<h2>Heading</h2>${lab(THREE)}<p>Words</p>`, pair, `<h2>Heading</h2>${pair}`];
  const marp = `<div class="marpit"><section style="box-sizing: border-box; width: 1280px; height: 720px; padding: 70px"><h2>Heading</h2>${pair}</section></div>`;
  const fits = (slide) => {
    const room = document.querySelector(".slides, section").getBoundingClientRect();
    const labs = [...document.querySelectorAll(`${slide} likelihood-lab`)];
    const parts = labs.flatMap((lab) => [
      ...lab.shadowRoot.querySelectorAll("[type=range], canvas"),
    ]);
    const boxes = [...parts, ...document.querySelectorAll(`${slide} > *`)].map((part) =>
      part.getBoundingClientRect(),
    );
    return (
      parts.length === 4 * labs.length &&
      labs.every((lab) => lab.shadowRoot.querySelector("canvas").clientHeight > 150) &&
      boxes.every(({ top, bottom }) => top >= room.top - 1 && bottom <= room.bottom + 1)
    );
  };
  const page = await openHost(t, deck(slides));
  for (let index = 0; index < slides.length; index++) {
    await page.waitForSelector(".present [data-state=done]");
    await page.waitForFunction(fits, "section.present");
    await page.keyboard.press("PageDown");
  }
  await (await openHost(t, marp)).waitForFunction(fits, "section");
});

test("on a coin's slide H tosses, with or without the focus, and the clicker still turns", async (t) => {
  const coin = "scene=data&model=bernoulli";
  const frame = `<iframe src="/dist/likelihood-lab.html#${coin}" width="1200" height="680"></iframe>`;
  const page = await openHost(
    t,
    deck(["One", lab(`scene="data" model="bernoulli"`), frame, "End"]),
  );
  const inner = await (await page.$("iframe")).contentFrame();
  for (const [index, host] of [
    [1, page],
    [2, inner],
  ]) {
    await settled(host);
    await page.keyboard.press("ArrowRight");
    await host.waitForFunction(() => document.hasFocus());
    for (const key of ["h", "t", "h"]) await page.keyboard.press(key);
    assert.deepEqual([(await settled(host)).n, await slideOf(page)], [3, index]);
  }
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction(() => window.Reveal.getIndices().h === 3);
});

test("the wheel over the controls does not reach the deck", async (t) => {
  const page = await openHost(
    t,
    `<div class="marpit">${lab("")}</div><script>turns = 0; addEventListener("wheel", () => turns++)</script>`,
  );
  await settled(page);
  for (const part of [".panel", "canvas"]) {
    await page.locator(part).hover();
    await page.mouse.wheel(0, 50);
  }
  await page.waitForFunction(() => window.turns > 0);
  assert.equal(await page.evaluate(() => window.turns), 1);
});

test("speaker view reaches an iframe from another origin", async (t) => {
  const frame = `<iframe src="${await serve(t)}dist/likelihood-lab.html#n=5" width="1200" height="680"></iframe>`;
  const page = await openHost(t, deck([frame]));
  const audience = await (await page.$("iframe")).contentFrame();
  await settled(audience);
  const opening = page.waitForEvent("popup");
  await page.keyboard.press("s");
  const copy = await (
    await (await opening).waitForSelector("#current-slide iframe")
  ).contentFrame();
  const speaker = await (await copy.waitForSelector("section.present iframe")).contentFrame();
  await settled(speaker);
  await type(speaker, "n", "17");
  await audience.waitForFunction(
    () => document.querySelector("likelihood-lab").result.settings.n === 17,
  );
});

test("leaving scroll view rebuilds the slides, and their widgets carry on", async (t) => {
  const frame = `<iframe src="/dist/likelihood-lab.html#n=6" width="1200" height="400"></iframe>`;
  const page = await openHost(t, deck([lab(`n="5" style="height: 300px"`) + frame]));
  const hosts = async () => [page, await (await page.waitForSelector("iframe")).contentFrame()];
  for (const host of await hosts()) await type(host, "n", "17");
  const old = await page.$("likelihood-lab");
  await page.evaluate(() => [true, false].forEach((on) => window.Reveal.toggleScrollView(on)));
  assert.equal(await old.evaluate((element) => element.isConnected), false);
  for (const host of await hosts()) {
    await host.locator("canvas").waitFor();
    assert.deepEqual(await settled(host), await run({ n: 17 }));
  }
});

test("without checkVisibility, a hidden slide still does no work", async (t) => {
  const page = await openHost(
    t,
    `<script>delete Element.prototype.checkVisibility</script>
    <div style="opacity: 0">${lab(`id="clear" trials="1e7"`)}</div>
    <div style="visibility: hidden">${lab(`id="hidden" trials="1e7"`)}</div>${lab(`id="shown" trials="2e6"`)}`,
  );
  await settled(page, "#shown");
  for (const id of ["#clear", "#hidden"])
    assert.equal(await page.locator(id).evaluate((element) => element.result.trials), 0);
});

test("a host's own query is ignored and kept, and a mistake after # is reported", async (t) => {
  const page = await openApp(t, "?_xsrf=2%7Ca&n=7");
  assert.equal(await page.getByRole("alert").count(), 0);
  await type(page, "n", "8");
  await page.waitForURL(/\?_xsrf=2%7Ca#n=8$/);
  const mistyped = await openApp(t, "#_xsrf=2");
  assert.match(await mistyped.getByRole("alert").innerText(), /no setting “_xsrf”/);
});

test("a page's direction and text styles do not reach inside", async (t) => {
  const picture = async (markup) => {
    const page = await openHost(t, `<body style="margin: 0">${markup}${lab("")}`);
    await settled(page);
    return page.locator(".lab").screenshot();
  };
  const styles = "* { text-transform: uppercase; letter-spacing: 3px; font-style: italic }";
  assert.ok((await picture(`<html dir="rtl"><style>${styles}</style>`)).equals(await picture("")));
});

test("under our policy and Trusted Types, lessons, formulas, workers and pictures work", async (t) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:";
  for (const [names, hasWorkers] of [
    ["likelihood-lab", true],
    ["'none'", false],
  ]) {
    const page = await openHost(t, lab(`lesson="wilks" step="5" controls="n tools"`), {
      "content-security-policy": `${policy}; require-trusted-types-for 'script'; trusted-types ${names}`,
    });
    assert.equal((await settled(page)).trials, 1e6);
    assert.match(await page.locator("math").last().textContent(), /2logΛ=/);
    assert.equal(page.workers().length > 0, hasWorkers);
    assert.ok((await download(page, "PNG")).length > 50_000);
    await page.getByLabel("To", { exact: true }).selectOption("2");
    assert.ok((await download(page, "GIF")).length > 10_000);
  }
});

test("a failure to load is named for what it is", async (t) => {
  // Adds 1 to the mean as the core writes it into a result.
  const skew = () => {
    Object.defineProperty(Object.prototype, "mean", {
      set(mean) {
        Object.defineProperty(this, "mean", { value: mean + 1 });
      },
    });
  };
  for (const [cripple, words] of [
    [() => delete window.WebAssembly, /has no WebAssembly/],
    [
      () => (WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError())),
      /lacks WebAssembly SIMD/,
    ],
    [
      () => (WebAssembly.compile = () => Promise.reject(new RangeError("Out of memory"))),
      /failed to load \(RangeError: Out of memory\)\.$/,
    ],
    [skew, /gets a known calculation wrong/],
  ]) {
    const page = await newPage(t);
    await page.addInitScript(cripple);
    await page.goto(SINGLE_FILE);
    assert.match(await page.getByRole("alert").innerText(), words);
  }
});

test("the page shows the licence of each of its parts", async (t) => {
  const page = await openApp(t);
  for (const name of ["Symbols and keys", "Licences"]) await press(page, name);
  const text = await page.locator("dialog pre").innerText();
  for (const words of [
    /== .*statrs/,
    /== .*wasm-bindgen/,
    /== .*gifenc/,
    /Redistribution and use in source and binary forms/,
    /SIL OPEN FONT LICENSE/,
  ])
    assert.match(text, words);
});
