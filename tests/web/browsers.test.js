/** Each browser opens the single file from disk, runs every scene, and posts what it got. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { run } from "../../dist/index.js";
import { SINGLE_FILE } from "../../tools/lib/browser.js";
import { output } from "../../tools/lib/shell.js";
import {
  needs,
  newPage,
  PINNED,
  SCENES,
  scratch,
  serve,
  settingsOf,
  useBrowser,
} from "./support.js";

useBrowser();

const LINKS = [
  ...SCENES.map((scene) => `scene=${scene}&theme=light`),
  "scene=data&model=cauchy&location0=2",
];

async function smoke(links, pinned, address) {
  const report = { errors: [], scenes: [], pinned: [] };
  addEventListener("error", (event) => report.errors.push(event.message));
  const lab = document.querySelector("likelihood-lab");
  const done = async () => {
    while (lab.dataset.state === "running") await new Promise(requestAnimationFrame);
  };
  try {
    await done();
    for (const link of links) {
      location.hash = link;
      await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      await done();
      const canvas = lab.shadowRoot.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      report.scenes.push({
        result: lab.result,
        isDrawn: data.filter((byte) => byte > 0).length > 20_000,
      });
    }
    for (const { settings, field } of pinned)
      report.pinned.push((await LikelihoodLab.run(settings))[field]);
  } catch (error) {
    report.errors.push(`${error} ${lab.shadowRoot.textContent}`);
  }
  await fetch(address, { method: "POST", mode: "no-cors", body: JSON.stringify(report) });
}

async function assertAgrees(t, open) {
  let deliver;
  const posted = new Promise((resolve) => (deliver = resolve));
  const address = await serve(t, (request, response) =>
    text(request)
      .then(deliver)
      .then(() => response.end()),
  );
  const pinned = PINNED.map(({ link, field }) => ({ settings: settingsOf(link), field }));
  const script = `<script>(${smoke})(...${JSON.stringify([LINKS, pinned, address])})</script>`;
  const file = await scratch("smoke.html", (await readFile(new URL(SINGLE_FILE), "utf8")) + script);
  await open(pathToFileURL(file).href, path.dirname(file));

  const report = JSON.parse(await posted);
  assert.deepEqual(report.errors, []);
  assert.deepEqual(
    report.pinned,
    await Promise.all(pinned.map(async ({ settings, field }) => (await run(settings))[field])),
  );
  for (const [index, link] of LINKS.entries()) {
    const result = JSON.parse(
      JSON.stringify(await run(settingsOf(link.replace("&theme=light", "")))),
    );
    assert.deepEqual(report.scenes[index], { result, isDrawn: true }, link);
  }
}

function launch(t, program, args, env = {}) {
  const child = spawn(program, args, {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, ...env },
  });
  const ended = once(child, "exit");
  t.after(async () => {
    process.kill(-child.pid, "SIGKILL");
    await ended;
  });
}

const PATIENCE = { timeout: 180_000 };

test("Chromium gets the numbers that Node gets", PATIENCE, (t) =>
  assertAgrees(t, async (url) => (await newPage(t)).goto(url)),
);

const firefox =
  ["firefox-esr", "firefox"].find((program) => output(program, "--version")) ?? "firefox";

test("so does Firefox", { ...PATIENCE, ...needs(firefox, "--version") }, async (t) => {
  // Every address but this machine's goes to a proxy that is not there.
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.socks_remote_dns": true,
    "network.proxy.failover_direct": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.lna.blocking": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "browser.startup.homepage_override.mstone": "ignore",
    "termsofuse.bypassNotification": true,
  };
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`,
  );
  const profile = path.dirname(await scratch("user.js", lines.join("\n")));
  await assertAgrees(t, (url) =>
    launch(t, firefox, ["--headless", "--no-remote", "--profile", profile, url]),
  );
});

const libraries = existsSync("/usr/lib") ? readdirSync("/usr/lib") : [];
const webkit = libraries
  .flatMap((folder) =>
    ["4.1", "4.0"].map((version) => `/usr/lib/${folder}/webkit2gtk-${version}/MiniBrowser`),
  )
  .find(existsSync);

test(
  "so does WebKit",
  { ...PATIENCE, ...(webkit ? needs("xvfb-run", "--help") : needs("WebKitGTK’s MiniBrowser")) },
  (t) =>
    assertAgrees(t, (url, home) =>
      launch(t, "xvfb-run", ["-a", webkit, "--geometry=1280x720", url], { HOME: home }),
    ),
);
