import assert from "node:assert/strict";
import { test } from "node:test";

import { run } from "../../dist/index.js";
import { dataBox, dragKnob, openApp, openHost, press, settled, useBrowser } from "./support.js";

useBrowser();

const open = (page, buffer, name = "data.csv") =>
  page.locator("[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer });
const until = (page, n) =>
  page.waitForFunction((count) => document.querySelector("likelihood-lab").result.n === count, n);

test("run takes text or an array, and names what is wrong with either", async () => {
  const settings = { scene: "data", model: "normal-mean" };
  const { statistic, missing } = await run({ ...settings, data: [1.234, null, 2, NaN] });
  assert.deepEqual(
    [statistic, missing],
    [(await run({ ...settings, data: "1.234 2" })).statistic, 2],
  );
  for (const [data, message] of [
    [[1, Infinity], /Line 2.*out of range/],
    [[1, "2"], /item 2 is not a number/],
    [Buffer.from("1 2"), /Read a file as text/],
    [new Float64Array(1_000_001), /at most 1,000,000/],
    ["1\n2\n3o", /Line 3: “3o”/],
    ["\0" + "1", /not plain text/],
  ]) {
    await assert.rejects(run({ ...settings, data }), { name: "RangeError", message });
  }
  await assert.rejects(run({ data: [1] }), /data scene/);
});

test("a typo gets a notice, stays in the box, and leaves the last good result", async (t) => {
  const page = await openApp(t, "#scene=data");
  await dataBox(page).fill("1 2 4");
  assert.deepEqual(await settled(page), await run({ scene: "data", data: "1 2 4" }));
  await dataBox(page).fill("1 2 4 <i>");
  assert.equal((await settled(page)).n, 3);
  assert.match(await page.getByRole("alert").innerText(), /item 4: “<i>” is not a number/);
  assert.equal(await dataBox(page).inputValue(), "1 2 4 <i>");
});

test("data outlast other scenes, a wrong model and a reload, and stay out of the link", async (t) => {
  const page = await openApp(t, "#scene=data");
  await dataBox(page).fill("H T H");
  await page.getByLabel("Model", { exact: true }).selectOption("bernoulli");
  for (const name of ["Power", "Your data"]) await page.getByRole("radio", { name }).check();
  assert.equal((await settled(page)).estimate, 2 / 3);
  await page.waitForURL(/#scene=data&model=bernoulli&example=none$/);
  await page.reload();
  assert.equal((await settled(page)).estimate, 2 / 3);
});

test("tosses and counts are tallied by button and by key, and undone", async (t) => {
  const page = await openApp(t, "#scene=data&model=bernoulli&view=evidence");
  for (const name of ["Heads", "Tails"]) await press(page, name);
  for (const key of ["h", "H", "t", "Backspace"]) await page.keyboard.press(key);
  assert.equal(await dataBox(page).inputValue(), "H T H H");
  assert.equal((await settled(page)).path.n.length, 5);
  await press(page, "Clear");
  assert.equal((await settled(page)).n, 0);
  await press(page, "Undo");
  assert.equal((await settled(page)).n, 4);

  await page.getByLabel("Examples").selectOption("horse-kicks");
  assert.equal((await settled(page)).estimate, 0.61);
  await page.keyboard.press("3");
  await press(page, "0");
  assert.equal((await settled(page)).estimate, 1.5);
});

test("a file is opened, its column chosen, and H₀ dragged", async (t) => {
  const page = await openApp(t, "#scene=data");
  const text = "\ufeffTitel\r\nName;<img src=x>;Maß\r\nA;1,5;7\r\nB;2,5;\r\nC;4;9\r\nD;1;11\r\n";
  await open(page, Buffer.from(text, "utf16le"));
  await page.getByLabel("Column", { exact: true }).selectOption("Maß");
  const { n, missing, estimate } = await settled(page);
  assert.deepEqual([n, missing, estimate], [3, 1, 9]);
  await page.getByLabel("Column", { exact: true }).selectOption("<img src=x>");
  assert.equal((await settled(page)).estimate, 2.25);
  assert.equal(await page.locator("img").count(), 0);
  await dragKnob(page, "mu0", 80, 0);
  assert.ok((await settled(page)).settings.mu0 > 0.2);
});

test("a file dropped on any scene opens", async (t) => {
  const page = await openApp(t);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["x\n1\n2\n6"], "x.txt"));
    return transfer;
  });
  await page.locator("canvas").dispatchEvent("drop", { dataTransfer });
  await until(page, 3);
});

test("large data give the same result in a worker as on one thread", async (t) => {
  const data = Array.from({ length: 50_000 }, (_, index) => Math.tan(index)).join("\n");
  const settings = { scene: "data", model: "cauchy", trials: 300, location0: 0.01 };
  const expected = await run({ ...settings, data });
  const page = await openApp(t, "#scene=data&model=cauchy&trials=300");
  await open(page, Buffer.from(data));
  await until(page, 50_000);
  await page.locator("likelihood-lab").evaluate(async (element) => {
    for (const value of ["5", "0.3", "0.01"]) {
      element.setAttribute("location0", value);
      await null;
    }
  });
  assert.deepEqual(await settled(page), expected);

  const policy = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };
  const attributes = `scene="data" model="cauchy" trials="300" location0="0.01" data="${data}"`;
  const host = await openHost(t, `<likelihood-lab ${attributes}></likelihood-lab>`, policy);
  assert.deepEqual(await settled(host), expected);
});
