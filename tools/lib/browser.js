/** Finds or installs Chromium, and launches it with no network of its own. */

import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { fail, output, ROOT } from "./shell.js";

export const SINGLE_FILE = pathToFileURL(path.join(ROOT, "dist", "likelihood-lab.html")).href;

const PROGRAMS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

/** @returns {string | undefined} */
function findBrowser() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = PROGRAMS.flatMap((program) => folders.map((folder) => path.join(folder, program)));
  const places = [
    process.env.CHROMIUM ?? "",
    ...onPath,
    ...USUAL_PLACES,
    chromium.executablePath(),
  ];
  return places.find((place) => existsSync(place));
}

export function ensureBrowser() {
  if (!findBrowser()) {
    console.log("No Chromium found. Trying to download one…");
    output(
      process.execPath,
      "node_modules/playwright-core/cli.js",
      "install",
      "--no-shell",
      "chromium",
    );
  }
  return (
    findBrowser() ??
    fail(
      "This needs Chromium, Chrome or Edge. Install one (on Debian: sudo apt-get install chromium), " +
        "or set CHROMIUM to the path of its program.",
    )
  );
}

export function launch() {
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
  ];
  return chromium.launch({ executablePath: ensureBrowser(), args });
}
