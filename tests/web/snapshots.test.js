/** Each scene's picture, against the one in tests/snapshots. `npm run snapshots` renews them. */

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";

import { figure } from "../../dist/index.js";
import { SCENES, settingsOf } from "./support.js";

/** Besides each scene as it opens. */
const OTHER_VIEWS = {
  "wilks-trial": "model=cauchy&n=5&trial=11",
  "wilks-qq": "model=poisson&n=20&view=qq",
  "power-by-n": "scene=power&model=weibull&shape=1.5&n=20&view=n&trials=500",
  "peeking-envelope": "scene=peeking&view=envelope&trials=3",
};
const LINKS = {
  ...Object.fromEntries(SCENES.map((scene) => [scene, `scene=${scene}`])),
  ...OTHER_VIEWS,
};

for (const [name, link] of Object.entries(LINKS)) {
  test(`the picture ${name} is as it was`, async () => {
    const file = new URL(`../snapshots/${name}.svg`, import.meta.url);
    const svg = await figure(settingsOf(link));
    if (process.env.RENEW_SNAPSHOTS) await writeFile(file, svg);
    const [now, before] = [svg, await readFile(file, "utf8")].map((text) => text.split("\n"));
    const advice = "If the change is meant, run `npm run snapshots` and look at the picture.";
    now.forEach((line, index) =>
      assert.ok(
        line === before[index],
        `Line ${index + 1} is now ${line.slice(0, 200)}\n${advice}`,
      ),
    );
    assert.equal(now.length, before.length, advice);
  });
}
