/** The page's state in a real browser: nothing that the user did is lost. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { run } from "../../dist/index.js";
import {
  dataBox,
  dropFile,
  goTo,
  openApp,
  openHost,
  press,
  SCENES,
  settled,
  tab,
  type,
  until,
  useBrowser,
} from "./support.js";

useBrowser();

const choose = (page, label, value) => page.getByLabel(label, { exact: true }).selectOption(value);

test("every scene comes back as it was left, by tab and after a reload", async (t) => {
  const page = await openApp(t, "#model=weibull&n=2&trials=1e5&shape=1.5");
  const tabs = await page.locator("nav input").all();
  assert.equal(tabs.length, SCENES.length);
  const left = [await settled(page)];
  for (const next of tabs.slice(1)) {
    await next.check();
    await page.getByRole("slider").first().press("ArrowLeft");
    left.push(await settled(page));
  }
  for (const index of [0, 3, 1, 7, 2, 6, 4, 5]) {
    if (index === 2) await page.reload();
    await tabs[index].check();
    assert.deepEqual(await settled(page), left[index], SCENES[index]);
  }
});

test("Back and Forward move between scenes, and keep each one's last change", async (t) => {
  const page = await openApp(t);
  await type(page, "n", "2");
  const wilks = await settled(page);
  await tab(page, "Threshold");
  await type(page, "alpha", "0.2");
  const threshold = await settled(page);
  await page.goBack();
  await until(page, ({ settings }) => settings.scene === "wilks");
  assert.deepEqual(await settled(page), wilks);
  await page.goForward();
  await until(page, ({ settings }) => settings.scene === "threshold");
  assert.deepEqual(await settled(page), threshold);
});

test("a new scene takes what differs from the defaults, whether or not the page was reloaded", async (t) => {
  for (const reloads of [false, true]) {
    const page = await openApp(t);
    await tab(page, "Threshold");
    await type(page, "alpha", "0.2");
    if (reloads) await page.reload();
    await tab(page, "Evidence");
    assert.deepEqual(await settled(page), await run({ scene: "evidence", alpha: 0.2 }));
  }
});

test("Play pauses on leaving, scrubbing and typing", async (t) => {
  const page = await openApp(t, "#trials=20");
  for (const interrupt of [
    () => page.getByRole("slider", { name: "Trials" }).click({ position: { x: 40, y: 10 } }),
    () => page.locator("input[name=trials]").pressSequentially("3"),
    () => tab(page, "Power"),
  ]) {
    await press(page, "Play");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await interrupt();
    assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);
  }
});

test("a setting that must give way goes to the nearest value, with a notice", async (t) => {
  const page = await openApp(t, "#n=1e6&rule=exact&trials=10");
  await page.getByText("More:").click();
  await choose(page, "Noise", "laplace");
  const { n, rule } = (await settled(page)).settings;
  assert.deepEqual([n, rule], [1e5, "chi-squared"]);
  assert.match(
    await page.getByRole("alert").innerText(),
    /^Sample size N went from 1,000,000 to 100,000: .*\nThreshold went from “Exact law” to “χ² limit”/,
  );
  assert.equal(await page.locator("option[value=exact], option[value=sufficient]").count(), 0);
});

test("a tally comes back under its own model, from another scene or a changed address", async (t) => {
  const page = await openApp(t, "#scene=data&model=bernoulli&p0=0.3");
  for (const name of ["Heads", "Tails", "Heads"]) await press(page, name);
  const tally = await settled(page);
  await tab(page, "Wilks");
  await choose(page, "Model", "cauchy");
  await tab(page, "Your data");
  assert.deepEqual(await settled(page), tally);
  for (const link of ["scene=data&example=sleep", "scene=sprt", "lesson=power"]) {
    await goTo(page, link);
    assert.notEqual((await settled(page)).n, 3);
    await goTo(page, "scene=data");
    assert.deepEqual(await settled(page), tally, link);
  }
});

test("Undo brings back data with their H₀ and column, also after a reload", async (t) => {
  const page = await openApp(t, "#scene=data");
  await dataBox(page).fill("a,b\n1,50\n2,61\n4,58");
  await choose(page, "Column", "b");
  await type(page, "mu0", "55");
  const own = await settled(page);
  await choose(page, "Examples", "horse-kicks");
  await page.reload();
  assert.equal((await settled(page)).n, 200);
  await press(page, "Undo");
  assert.deepEqual(await settled(page), own);
  await choose(page, "Examples", "iris");
  await choose(page, "Examples", { label: "Your data" });
  assert.deepEqual(await settled(page), own);
});

test("the user's scenes and data are there again after a lesson", async (t) => {
  const page = await openApp(t, "#n=7");
  const wilks = await settled(page);
  await tab(page, "Your data");
  await dataBox(page).fill("1 2 4");
  await type(page, "mu0", "2");
  const own = await settled(page);
  for (const name of ["Lessons", "Checking Wilks’ theorem", "Next", "Leave the lesson"])
    await press(page, name);
  assert.deepEqual(await settled(page), wilks);
  await tab(page, "Your data");
  assert.deepEqual(await settled(page), own);
});

test("a file dropped during a lesson is tested", async (t) => {
  const page = await openApp(t, "#lesson=wilks&step=2");
  await dropFile(page, "x\n1\n2\n6");
  await until(page, ({ estimate }) => estimate === 3);
  assert.equal(await page.locator(".guide").isVisible(), false);
});

test("a file of megabytes survives a reload, unreadable to anything but its tab", async (t) => {
  const page = await openApp(t, "#scene=data&mu0=3");
  await dropFile(page, `secret\n${"2.125\n4.5\n".repeat(200_000)}`);
  await until(page, ({ n }) => n === 400_000);
  const { statistic } = await settled(page);
  const stored = await page.evaluate(async () => {
    while ((await indexedDB.databases()).length === 0);
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    const database = (await done(indexedDB.open("likelihood-lab"))).target.result;
    let all = [];
    while (all.length === 0)
      all = (await done(database.transaction("data").objectStore("data").getAll())).target.result;
    database.close();
    return all.map(([start]) => new TextDecoder().decode(start).includes("secret"));
  });
  assert.deepEqual(stored, [false]);
  await page.reload();
  assert.equal((await settled(page)).statistic, statistic);

  await page.evaluate(() => void indexedDB.deleteDatabase("likelihood-lab"));
  await page.reload();
  assert.equal((await settled(page)).n, 0);
  assert.match(await page.getByRole("alert").innerText(), /could not keep your data/);
});

test("an element keeps what the class entered through a reload, and otherwise starts afresh", async (t) => {
  const page = await openHost(
    t,
    `<likelihood-lab id="coin" scene="data" model="bernoulli"></likelihood-lab>
    <likelihood-lab id="plain" n="5"></likelihood-lab>`,
  );
  for (const name of ["Heads", "Tails"]) await press(page, name);
  await type(page.locator("#plain"), "n", "9");
  await page.reload();
  assert.equal((await settled(page, "#coin")).n, 2);
  assert.equal((await settled(page, "#plain")).settings.n, 5);
});

test("a value that was typed and not entered counts, and never undoes a drag", async (t) => {
  const page = await openApp(t);
  await page.locator("input[name=alpha]").fill("0.2");
  await page
    .locator(".knob")
    .dragTo(page.locator("canvas"), { targetPosition: { x: 500, y: 400 } });
  const { alpha } = (await settled(page)).settings;
  assert.ok(alpha < 0.05);
  await page.locator("input[name=n]").fill("37");
  await page.reload();
  const { settings } = await settled(page);
  assert.deepEqual([settings.n, settings.alpha], [37, alpha]);
});
