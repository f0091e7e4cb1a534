/** npm run screenshots: retakes the pictures in docs/ from the built file. */

import path from "node:path";

import { launch, SINGLE_FILE } from "./lib/browser.js";
import { ROOT } from "./lib/shell.js";

const LINKS = {
  wilks: "n=5&trials=1e5&trial=11",
  threshold: "scene=threshold",
  power: "scene=power&n=20&sigma=1.4",
  evidence: "scene=evidence&sigma1=1.5&cursor=70",
  peeking: "scene=peeking&sides=2",
  sprt: "scene=sprt",
  data: "scene=data",
  divergence: "scene=divergence",
};

const browser = await launch();
for (const [name, link] of Object.entries(LINKS)) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
  });
  await page.goto(`${SINGLE_FILE}#${link}`);
  await page.waitForSelector("[data-state=done]");
  await page.screenshot({ path: path.join(ROOT, "docs", "images", `${name}.png`) });
}
await browser.close();
