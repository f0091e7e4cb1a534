import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, before } from "node:test";

import { launch, SINGLE_FILE } from "../../scripts/lib/browser.js";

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
  page.setDefaultTimeout(60_000);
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

/** A host page that loads the classic script, served from this machine. */
export async function openHost(test, body, headers = {}) {
  const script = await readFile(new URL("../../dist/likelihood-lab.js", import.meta.url));
  const server = createServer((request, response) => {
    const isScript = request.url === "/likelihood-lab.js";
    response.writeHead(200, {
      "content-type": isScript ? "text/javascript" : "text/html",
      ...headers,
    });
    response.end(
      isScript ? script : `<!doctype html><script src="likelihood-lab.js"></script>${body}`,
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const page = await newPage(test);
  test.after(() => server.close());
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return page;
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
