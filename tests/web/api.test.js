import assert from "node:assert/strict";
import { test } from "node:test";

import { figure, run } from "../../dist/index.js";
import { openApp, PINNED, settingsOf, useBrowser } from "./support.js";

useBrowser();

test("Node gives the pinned seeded numbers", async () => {
  for (const { link, field, value } of PINNED)
    assert.equal((await run(settingsOf(link)))[field], value, link);
});

test("the browser gives Node's whole result with any number of workers", async (t) => {
  const page = await openApp(t);
  for (const settings of [...PINNED.map(({ link }) => settingsOf(link)), { n: 200, trials: 3e5 }]) {
    const expected = await run(settings);
    for (const workers of [0, 1, 3]) {
      const result = await page.evaluate(
        (input) => LikelihoodLab.run(...input),
        [settings, { workers }],
      );
      assert.deepEqual(result, expected);
    }
  }
  assert.ok(page.workers().length >= 3);
});

test("a result accounts for every trial, and its settings repeat it", async () => {
  const result = await run({ n: 5, trials: 12_345, sigma0: 2 });
  const { edges, counts, overflow } = result.histogram;
  const rejected = counts.filter((_, bin) => edges[bin] >= result.threshold);
  assert.equal(
    counts.reduce((a, b) => a + b, overflow),
    12_345,
  );
  assert.equal(rejected.reduce((a, b) => a + b, overflow) / 12_345, result.rejectionRate);
  assert.equal(result.settings.sigma, 2);
  assert.deepEqual(await run(result.settings), result);
  assert.equal((await run({ trials: 0 })).rejectionRate, null);
});

test("bad settings and options are refused by name", async () => {
  await assert.rejects(
    run({ n: 0, sigma: -1 }),
    /n \(Sample size N\) must be.*\nsigma .* 0\.001 to 10,000/,
  );
  for (const n of [NaN, null, true, [5], {}, () => 5, "five", 5.125])
    await assert.rejects(run({ n }), /n \(Sample size N\)/);
  await assert.rejects(run({ trails: 5 }), /Did you mean trials\?/);
  await assert.rejects(run("n=5"), /plain object/);
  await assert.rejects(run({}, { worker: 1 }), /no option “worker”/);
  await assert.rejects(run({}, { workers: -1 }), /workers must be/);
  await assert.rejects(figure({}, { width: 0 }), /width must be/);
  assert.equal((await run({ n: undefined })).settings.n, 100);
});

test("progress rises to the total, and a signal stops a run of hours", async () => {
  const seen = [];
  await run({ trials: 5e5 }, { onProgress: (progress) => seen.push(progress) });
  assert.ok(
    seen.length > 1 &&
      seen.every((progress, index) => progress.trials > (seen[index - 1]?.trials ?? 0)),
  );
  assert.deepEqual(seen.at(-1), { trials: 5e5, total: 5e5, fraction: 1 });

  const endless = { n: 1e5, sampler: "observations", trials: 1e8 };
  await assert.rejects(run(endless, { signal: AbortSignal.timeout(30) }), { name: "TimeoutError" });
  await assert.rejects(run(endless, { signal: AbortSignal.abort() }), { name: "AbortError" });
  await assert.rejects(
    run(endless, { onProgress: () => assert.fail("from the callback") }),
    /from the callback/,
  );
});

test("the search for a sample size can be aborted, and ends, with no trials to run", async () => {
  const settings = { scene: "power", model: "weibull", shape: 0.5, trials: 0 };
  await assert.rejects(run(settings, { signal: AbortSignal.timeout(5) }), { name: "TimeoutError" });
  assert.equal((await run(settings)).sampleSize, 14);
});

test("a figure is a well-formed SVG of the size asked for, with the scene's numbers", async (t) => {
  const svg = await figure({ n: 5 }, { width: 800, height: 500 });
  const page = await openApp(t);
  const drawn = await page.evaluate(async (text) => {
    const image = new Image();
    image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
    await image.decode();
    return [image.width, image.height];
  }, svg);
  assert.deepEqual(drawn, [800, 500]);
  for (const words of ["χ²(1), the limit", "reject H₀ above 3.84", "5.75%"])
    assert.ok(svg.includes(words), words);
});

test("a truly infinite mean is Infinity, and an unknown law is null", async () => {
  assert.equal((await run({ model: "uniform", theta: 1.1 })).mean, Infinity);
  assert.equal((await run({ model: "weibull", trials: 10 })).exact, null);
});

test("with no workers, a signal is heard in the middle of one long batch", async () => {
  for (const settings of [
    { scene: "evidence", n: 1e7, sampler: "observations" },
    { scene: "peeking", n: 1e7 },
    { scene: "sprt", n: 1e7, mu1: 1e-4 },
  ]) {
    let trials = 0;
    const onProgress = (progress) => (trials = progress.trials);
    const signal = AbortSignal.timeout(5);
    await assert.rejects(run(settings, { signal, onProgress }), { name: "TimeoutError" });
    assert.equal(trials, 0, settings.scene);
  }
});
