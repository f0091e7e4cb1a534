/** After the core fails for real, a fresh instance of it carries on. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { run } from "../../dist/index.js";
import { dataBox, openApp, openHost, settled, type, useBrowser } from "./support.js";

useBrowser();

const PANIC = /panicked at src.tally.mod\.rs:\d+:\d+: a whole tally of the same scene/;

/** Cuts short the next few tallies that workers send, so that the page's core panics on them. */
function damageTallies(times) {
  window.damagesLeft = times;
  if (window.instances) return;
  window.instances = [];
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct: (Instance, args) =>
      window.instances[window.instances.push(new Instance(...args)) - 1],
  });
  const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
  Object.defineProperty(MessageEvent.prototype, "data", {
    get() {
      const data = get.call(this);
      const isDamaged = data?.tally && window.damagesLeft-- > 0;
      return isDamaged ? { ...data, tally: data.tally.subarray(0, 9) } : data;
    },
  });
}

const freshInstances = (page) => page.evaluate(() => window.instances.length);

test("after a panic, the page shows it and starts again with its settings and data", async (t) => {
  const page = await openApp(t, "#scene=data&model=cauchy&trials=2e5&theme=dark");
  await dataBox(page).fill("1 2 4");
  const { settings } = await settled(page);
  await page.evaluate(damageTallies, 1);
  await type(page, "location0", "2");
  assert.match(await page.getByRole("alert").innerText(), PANIC);
  assert.deepEqual(await settled(page), await run({ ...settings, location0: 2 }));
  assert.deepEqual([await freshInstances(page), await page.locator(".lab.dark").count()], [1, 1]);

  await page.evaluate(damageTallies, Infinity);
  await type(page, "location0", "3");
  await page.waitForSelector("[data-state=error]");
  assert.match(await page.getByRole("alert").innerText(), PANIC);
  await page.reload();
  assert.equal((await settled(page)).settings.data, "1 2 4");
});

test("a panic rejects run with its message, and spares every widget and later runs", async (t) => {
  const page = await openHost(
    t,
    `<likelihood-lab id="a"></likelihood-lab><likelihood-lab id="b" n="7"></likelihood-lab>`,
  );
  await Promise.all(["#a", "#b"].map((id) => settled(page, id)));
  const attempt = () =>
    page.evaluate(() => LikelihoodLab.run({ trials: 1e6 }).catch((error) => error.message));
  // Twice in a row, which would stop a widget for good if it were to blame.
  for (const count of [1, 2]) {
    await page.evaluate(damageTallies, 1);
    assert.match(await attempt(), PANIC);
    for (const id of ["#a", "#b"])
      assert.match(await page.locator(id).getByRole("alert").innerText(), PANIC);
    assert.equal(await freshInstances(page), count);
  }
  assert.deepEqual(await attempt(), await run({ trials: 1e6 }));
  for (const id of ["#a", "#b"]) {
    await type(page.locator(id), "n", "9");
    assert.deepEqual(await settled(page, id), await run({ n: 9 }));
  }
});

test("a trap with no panic also starts a fresh instance", async (t) => {
  const page = await openApp(t, "#n=5");
  const before = await settled(page);
  await page.evaluate(damageTallies, 0);
  await page.evaluate(async () => {
    // A module whose one export is the instruction `unreachable`.
    const bytes = Uint8Array.from(atob("AGFzbQEAAAABBAFgAAADAgEABwUBAWYAAAoFAQMAAAs="), (c) =>
      c.charCodeAt(0),
    );
    const { instance } = await WebAssembly.instantiate(bytes);
    const { prototype } = CanvasRenderingContext2D;
    const { clearRect } = prototype;
    prototype.clearRect = () => {
      prototype.clearRect = clearRect;
      instance.exports.f();
    };
    dispatchEvent(new Event("resize"));
  });
  assert.match(await page.getByRole("alert").innerText(), /started again.*unreachable/);
  assert.deepEqual([await settled(page), await freshInstances(page)], [before, 1]);
});
