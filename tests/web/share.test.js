import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import jsQR from "jsqr";
import { GifReader } from "omggif";

import { run } from "../../dist/index.js";
import {
  dataBox,
  download,
  dropFile,
  needs,
  tab,
  until,
  newPage,
  openApp,
  openHost,
  press,
  scratch,
  serve,
  settingsOf,
  settled,
  useBrowser,
} from "./support.js";

useBrowser();

const textOf = (page, name) => page.getByRole("textbox", { name, exact: true }).inputValue();

test("the link, its QR code and the embed code all give the same numbers", async (t) => {
  const page = await newPage(t);
  await page.goto(
    `${await serve(t)}dist/likelihood-lab.html#scene=sprt&model=poisson&beta=0.2&seed=7`,
  );
  const expected = await settled(page);
  await press(page, "Share");
  const link = await textOf(page, "Link");
  assert.match(link, /rate0=1.*seed=7/);
  const { width, pixels } = await page.locator(".qr").evaluate((canvas) => {
    const large = new OffscreenCanvas(4 * canvas.width, 4 * canvas.width).getContext("2d");
    large.imageSmoothingEnabled = false;
    large.drawImage(canvas, 0, 0, large.canvas.width, large.canvas.width);
    return {
      width: large.canvas.width,
      pixels: [...large.getImageData(0, 0, large.canvas.width, large.canvas.width).data],
    };
  });
  assert.equal(jsQR(Uint8ClampedArray.from(pixels), width, width).data, link);
  const code = await textOf(page, "Embed as an element");
  await press(page, "Fill the screen");
  assert.ok((await page.locator(".large .qr").boundingBox()).height > 540);

  assert.deepEqual(await settled(await openApp(t, new URL(link).hash)), expected);
  assert.deepEqual(await settled(await openHost(t, code)), expected);
});

test("own data enter a link only when asked, and a saved page always", async (t) => {
  const data = `=</script><img src=x onerror=alert(1)>"&amp;\n1.5\n2\n4`;
  const page = await openApp(t, "#scene=data&mu0=1&theme=dark");
  await page.getByRole("textbox", { name: "Data" }).fill(data);
  const expected = await settled(page);
  await press(page, "Share");
  assert.doesNotMatch(
    (await textOf(page, "Link")) + (await textOf(page, "Embed as an element")),
    /1\.5/,
  );
  await page.getByLabel("Include my data").check();
  assert.deepEqual(
    await settled(await openApp(t, new URL(await textOf(page, "Link")).hash)),
    expected,
  );
  assert.deepEqual(
    await settled(await openHost(t, await textOf(page, "Embed as an element"))),
    expected,
  );
  assert.match(String(await download(page, "CSV")), /\nsample,'=<\/script>/);
  assert.doesNotMatch(String(await download(page, "SVG")), /<\/script>/);

  // A page that was saved from a saved page must work too.
  let from = page;
  for (let generation = 0; generation < 2; generation++) {
    from = await openSaved(t, await download(from, "Save as one HTML file"));
    assert.deepEqual(await settled(from), expected);
    assert.deepEqual(
      [await from.locator(".lab.dark").count(), await from.locator("img").count()],
      [1, 0],
    );
  }
  await from.getByRole("textbox", { name: "Data" }).fill("7 8");
  await from.reload();
  assert.equal((await settled(from)).n, 2);
});

async function openSaved(t, bytes) {
  const page = await newPage(t, { offline: true });
  await page.goto(pathToFileURL(await scratch("saved.html", bytes)).href);
  return page;
}

test("data leave only from their own scene, as the dialog says, and only the column in use", async (t) => {
  const page = await openApp(t, "#scene=data&mu0=60");
  await dropFile(page, "pupil,Age > 30,phone\nZelda,71,x5550101\nYusuf,,x5550102\nXia,58,x5550103");
  await until(page, ({ n }) => n === 2);
  const { settings, ...expected } = await settled(page);
  await tab(page, "Power");
  assert.doesNotMatch(String(await download(page, "Save as one HTML file")), /Zelda|Age &#62;/);
  await page.keyboard.press("Escape");

  await tab(page, "Your data");
  const saved = await download(page, "Save as one HTML file");
  assert.match(
    await page.getByRole("dialog").innerText(),
    /holds your data: 2 values of “Age > 30”/,
  );
  await page.getByLabel("Include my data").check();
  const [link, code] = [await textOf(page, "Link"), await textOf(page, "Embed as an element")];
  assert.doesNotMatch(saved + link + code + page.url(), /Zelda|pupil|5550101/);
  const copies = [openApp(t, new URL(link).hash), openHost(t, code), openSaved(t, saved)];
  for (const copy of await Promise.all(copies)) {
    const { settings: theirs, ...result } = await settled(copy);
    assert.deepEqual([result, theirs.mu0], [expected, settings.mu0]);
  }
});

test("without the data, a link opens empty and says why", async (t) => {
  const page = await openApp(t, "#scene=data&mu0=3");
  await dataBox(page).fill("1 2 4");
  await press(page, "Share");
  const links = [page.url(), await textOf(page, "Link")];
  const copies = [await openHost(t, await textOf(page, "Embed as an element"))];
  await page.keyboard.press("Escape");
  await dataBox(page).fill("1 2 4 5o");
  const saved = await download(page, "Save as one HTML file");
  assert.match(await page.getByRole("dialog").innerText(), /have a fault, so they are left out/);
  assert.equal(await page.getByLabel("Include my data").count(), 0);
  copies.push(await openSaved(t, saved));
  for (const link of links) copies.push(await openApp(t, new URL(link).hash));
  for (const copy of copies) {
    const { n, settings } = await settled(copy);
    assert.deepEqual([n, settings.mu0], [0, 3]);
    assert.match(await copy.locator("header").innerText(), /data were left out/);
  }
});

test("the figure comes as a PNG, as CSV and as a GIF of a sweep", async (t) => {
  const page = await openApp(t, "#n=5&trials=2000");
  const png = await download(page, "PNG");
  assert.deepEqual(
    [png.readUInt32BE(16), png.readUInt32BE(20), png.length > 50_000],
    [2560, 1440, true],
  );

  const rows = String(await download(page, "CSV"))
    .split("\r\n")
    .map((row) => row.split(","));
  const bars = rows.filter(
    (row) => row[0] === rows[1][0] && row[3]?.replace('"', "").startsWith("bars"),
  );
  const { histogram } = await settled(page);
  assert.equal(
    bars.reduce((sum, row) => sum + Number(row.at(-1)), 0),
    2000 - histogram.overflow,
  );

  await page.getByLabel("To", { exact: true }).selectOption("4");
  const gif = new GifReader(await download(page, "GIF"));
  const frames = Array.from({ length: gif.numFrames() }, (_, index) => {
    const pixels = Buffer.alloc(4 * gif.width * gif.height);
    gif.decodeAndBlitFrameRGBA(index, pixels);
    return pixels.subarray(0, pixels.length * 0.8).toString("base64");
  });
  assert.deepEqual([frames.length, new Set(frames).size, gif.loopCount()], [4, 4, 0]);
});

test("in a sandbox, where nothing can be saved, the export is on show", async (t) => {
  const page = await openHost(
    t,
    `<iframe sandbox="allow-scripts" src="dist/likelihood-lab.html" width="1200" height="690"></iframe>`,
  );
  const frame = await (await page.$("iframe")).contentFrame();
  for (const name of ["Share", "PNG"]) await press(frame, name);
  await frame.getByAltText("The exported figure").evaluate((image) => image.decode());
  await press(frame, "R");
  assert.match(await textOf(frame, "likelihood-lab.R"), /replicate/);
});

const EXPERIMENTS = [
  ...["normal", "laplace", "t5", "uniform"].map((noise) => `n=8&sigma=2.6&sigma0=2&noise=${noise}`),
  "n=1e9&sigma=1.00004",
  ...["n=4", "n=4&sampler=sufficient"].flatMap((size) =>
    [
      "normal-mean&dim=3&mu=3&mu0=1&sigma=2",
      "normal-mean-unknown-sigma&mu=2&sigma=3&rule=bartlett",
      "boundary&mu=0.6",
      "exponential&rate=0.5&rule=exact",
      "poisson&rate=0.7&rate0=1.5",
      "bernoulli&p=0.8&p0=0.4",
      "uniform&theta=2.2&theta0=2",
    ].map((model) => `${size}&model=${model}`),
  ),
  "model=cauchy&n=5&location=2&scale=2",
  "model=cauchy&n=30&location=0.4",
  "model=weibull&n=6&shape=3&shape0=2&scale=5",
  "model=gamma&n=6&shape=3&shape0=2&rate=5",
];

for (const [label, program, ...check] of [
  ["Python", "python3", "-c", "import numpy"],
  ["R", "Rscript", "--version"],
]) {
  test(`the ${label} scripts get the widget's rates`, needs(program, ...check), async (t) => {
    const [page, trials] = [await openApp(t), 2500];
    for (const link of EXPERIMENTS) {
      await page.evaluate((hash) => (location.hash = hash), `${link}&trials=${trials}`);
      await page.waitForFunction(
        (count) => document.querySelector("likelihood-lab").result.trials === count,
        trials,
      );
      await press(page, "Share");
      await press(page, label);
      const script = await page.getByRole("textbox", { name: "likelihood-lab." }).inputValue();
      await page.keyboard.press("Escape");
      const theirs = Number(
        execFileSync(program, ["-"], { input: script, encoding: "utf8" }).split(":")[1],
      );
      const ours = (await run({ ...settingsOf(link), trials: 2e5 })).rejectionRate;
      // 4.5 standard errors, with the seeds fixed.
      assert.ok(
        Math.abs(theirs - ours) < 4.5 * Math.sqrt((ours * (1 - ours)) / trials),
        `${link}: ${theirs} against ${ours}`,
      );
    }
  });
}
