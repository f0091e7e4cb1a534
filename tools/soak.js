/** npm run soak [-- ACTIONS]: random use of the page, which must leave no error and no growth. */

import assert from "node:assert/strict";

import { build } from "./lib/build.js";

await build();
const { launch, SINGLE_FILE } = await import("./lib/browser.js");
const { idleWork, watchCore } = await import("./lib/gauges.js");

const ACTIONS = Number(process.argv[2] ?? 4000);
const ROUNDS = 10;

/**
 * Does `count` random things, then checks each widget's result against a fresh run.
 * @param {readonly [seed: number, count: number]} round
 */
async function use([seed, count]) {
  const below = (/** @type {number} */ limit) => (seed = (seed * 48271) % 2147483647) % limit;
  /** @type {<T>(items: ArrayLike<T>) => T | undefined} */
  const any = (items) => items[below(items.length || 1)];
  const labs = () =>
    /** @type {HTMLElement[]} */ ([...document.querySelectorAll("likelihood-lab")]);
  const pause = (/** @type {number} */ time) => new Promise((resolve) => setTimeout(resolve, time));
  const find = (/** @type {string} */ selector) =>
    /** @type {HTMLInputElement | undefined} */ (
      any(any(labs())?.shadowRoot?.querySelectorAll(selector) ?? [])
    );
  const send = (
    /** @type {Element | undefined} */ input,
    /** @type {string} */ type,
    /** @type {() => object} */ changes,
  ) => input && Object.assign(input, changes()).dispatchEvent(new Event(type, { bubbles: true }));
  const slide = () => {
    const slider = find("[type=range]");
    send(slider, "input", () => ({ value: below(Number(slider?.max) + 1) }));
  };
  const actions = [
    ...Array.from({ length: 8 }, () => slide),
    () => find("[type=radio]")?.click(),
    () =>
      find(
        ".actions button:not(.primary), .tally button, .tools button:not(:first-child), .guide button",
      )?.click(),
    () => send(find(".choice select"), "change", () => ({ selectedIndex: below(3) })),
    () => send(find(".box"), "change", () => ({ value: any(["0", "7", "1e3", "x", "0.3"]) })),
    () =>
      send(find("textarea"), "input", () => ({
        value: "1 0 1 ".repeat(any([0, 1, 9000]) ?? 0) + any(["1", "x"]),
      })),
    () => any(labs())?.style.setProperty("width", `${300 + below(900)}px`),
    () => {
      const extra = any(labs().slice(1));
      if (extra && below(2)) return extra.remove();
      const scene = any(["wilks", "power", "evidence", "sprt", "data"]);
      if (labs().length < 4)
        document.body.insertAdjacentHTML(
          "beforeend",
          `<likelihood-lab scene="${scene}"></likelihood-lab>`,
        );
    },
  ];
  for (let done = 0; done < count; done++) {
    any(actions)?.();
    await pause(below(12));
  }

  for (const lab of labs()) {
    for (let waits = 0; lab.dataset.state === "running"; waits++) {
      await pause(100);
      if (waits > 20)
        /** @type {HTMLElement | null | undefined} */ (
          lab.shadowRoot?.querySelector(".progress button")
        )?.click();
    }
    const shown = Reflect.get(lab, "result");
    if (lab.dataset.state !== "done" || /went wrong/.test(lab.shadowRoot?.textContent ?? ""))
      throw new Error(lab.shadowRoot?.textContent);
    const fresh = await LikelihoodLab.run(shown.settings, { workers: 2 }).catch(() =>
      shown.n === 0 ? shown : undefined,
    );
    if (JSON.stringify(fresh) !== JSON.stringify(shown))
      throw new Error(`A stale result: ${JSON.stringify(shown.settings)}`);
    const isDimmed = lab.shadowRoot?.querySelector(".stale");
    for (const input of isDimmed
      ? []
      : (lab.shadowRoot?.querySelectorAll(".choice select") ?? [])) {
      const { id, value } = /** @type {HTMLSelectElement} */ (input);
      if (!["column", "counts", "success"].includes(id) && String(shown.settings[id]) !== value)
        throw new Error(`${id} shows ${value}`);
    }
  }
  for (const lab of labs().slice(1)) lab.remove();
}

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
/** @type {Error[]} */
const errors = [];
page.on("pageerror", (error) => errors.push(error));
const coreBytes = await watchCore(page);
await page.goto(SINGLE_FILE);
const tools = await page.context().newCDPSession(page);

const rows = [];
for (let round = 1; round <= ROUNDS; round++) {
  await page.evaluate(use, /** @type {const} */ ([round, ACTIONS / ROUNDS]));
  await page.waitForTimeout(1200);
  await tools.send("HeapProfiler.collectGarbage");
  const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e5) / 10;
  rows.push({
    heap: megabytes((await tools.send("Runtime.getHeapUsage")).usedSize),
    core: megabytes(await coreBytes()),
    nodes: (await tools.send("Memory.getDOMCounters")).nodes,
    workers: page.workers().length,
  });
}
const idle = await idleWork(page);
const cores = await page.evaluate(() => navigator.hardwareConcurrency);
await browser.close();

console.table(rows);
console.log(`Work in three idle seconds: ${idle.toFixed(1)} ms`);
const [middle, last] = [rows[ROUNDS / 2], rows[ROUNDS - 1]];
assert.deepEqual(errors, []);
assert.ok(
  last.heap < middle.heap + 2 && last.core < middle.core + 4 && last.nodes < 3000,
  "Memory grew",
);
assert.ok(last.workers <= cores + 1 && idle < 30, "Work went on");
