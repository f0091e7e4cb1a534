import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before } from "node:test";

import { launch, SINGLE_FILE } from "../../tools/lib/browser.js";

import { output, ROOT } from "../../tools/lib/shell.js";

export const SCENES = [
  "wilks",
  "threshold",
  "power",
  "evidence",
  "peeking",
  "sprt",
  "divergence",
  "data",
];

export const PINNED = JSON.parse(
  await readFile(new URL("../reference/seeded.json", import.meta.url)),
);

export const settingsOf = (link) => Object.fromEntries(new URLSearchParams(link));

let browser;

export function useBrowser() {
  before(async () => (browser = await launch()));
  after(() => browser.close());
}

/** A page that fails its test on any uncaught error. */
export async function newPage(test, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
    ...options,
  });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** The single file, from file://. */
export async function openApp(test, link = "", options = {}) {
  const page = await newPage(test, options);
  await page.goto(SINGLE_FILE + link);
  await settled(page);
  return page;
}

/** Serves the checkout on this machine, and returns its address. `onRoot` answers for "/". */
export async function serve(test, onRoot, headers = {}) {
  const TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
  };
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace(
      /^\/likelihood/,
      "/dist/likelihood",
    );
    response.writeHead(200, {
      "content-type": TYPES[path.extname(name) || ".html"] ?? "",
      ...headers,
    });
    if (name === "/") onRoot(request, response);
    else response.end(await readFile(path.join(ROOT, name)).catch(() => ""));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** A host page that loads the classic script. */
export async function openHost(test, body, headers = {}) {
  const html = `<!doctype html><script src="likelihood-lab.js"></script>${body}`;
  const page = await newPage(test);
  await page.goto(await serve(test, (_, response) => response.end(html), headers));
  return page;
}

/** Writes a file in a folder of its own, which goes when the tests have ended. */
export async function scratch(name, content) {
  const folder = await mkdtemp(path.join(tmpdir(), "likelihood-lab-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  await writeFile(path.join(folder, name), content);
  return path.join(folder, name);
}

/** Options that skip a test, by name, where a program is not installed. */
export function needs(program, ...args) {
  const isMissing = output(program, ...(args.length > 0 ? args : ["-v"])) === undefined;
  return {
    skip:
      isMissing && !process.env.SKIP_NOTHING && `needs ${[program, ...args.slice(1)].join(": ")}`,
  };
}

/** Waits for the run to end, and returns its result. */
export async function settled(page, selector = "likelihood-lab") {
  await page.waitForSelector(`${selector}[data-state=done]`, { state: "attached" });
  return page.locator(selector).evaluate((element) => element.result);
}

export async function type(page, name, text) {
  const box = page.locator(`input[name=${name}]`);
  await box.fill(text);
  await box.press("Enter");
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** How many pixels of the chart are painted in something other than grey. */
export function colouredPixels(page) {
  return page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, index) => index % 4 === 0 && Math.abs(red - data[index + 2]) > 60)
      .length;
  });
}

export async function dragKnob(page, setting, right, down) {
  const box = await page.locator(`.knob[data-setting=${setting}]:visible`).first().boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 4 });
  await page.mouse.up();
}

export const tab = (page, name) => page.getByRole("radio", { name, exact: true }).check();

export const dataBox = (page) => page.getByRole("textbox", { name: "Data", exact: true });

/** Waits for a result that passes the test, which runs in the page. */
export function until(page, passes) {
  return page.waitForFunction(`(${passes})(document.querySelector("likelihood-lab").result)`);
}

/** Changes the app's address, and waits for what that shows. */
export async function goTo(page, link) {
  await page.evaluate((hash) => {
    location.hash = hash;
    return new Promise((resolve) => addEventListener("result", resolve, { once: true }));
  }, link);
  await settled(page);
}

export async function dropFile(page, content, name = "data.csv") {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file[0]], file[1]));
      return transfer;
    },
    [content, name],
  );
  await page.locator(".chart").dispatchEvent("drop", { dataTransfer });
}

/** The bytes of one of Share's files. */
export async function download(page, label) {
  if ((await page.getByRole("dialog").count()) === 0) await press(page, "Share");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return readFile(await file.path());
}

/** A real touch, which lands at a point and moves by so much before it lifts. */
export async function finger(page, [x, y], [right, down]) {
  const screen = await page.context().newCDPSession(page);
  const send = (type, touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", [{ x, y }]);
  for (const share of right || down ? [0.25, 0.5, 0.75, 1, 1] : [])
    await send("touchMove", [{ x: x + share * right, y: y + share * down }]);
  await send("touchEnd", []);
}

/** Waits until any paint that has been asked for is done. */
export const nextFrame = (page) => page.evaluate(() => new Promise(requestAnimationFrame));
