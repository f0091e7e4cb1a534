/** What is on screen, as a link, as embed code and as a page of its own. */

import assets from "inlined:all";

import type { Setup } from "../../engine/setup.js";
import { READING_NAMES } from "../../generated/catalog.js";
import { callForPages } from "../../script.js";
import { LEFT_OUT } from "../../state/data.js";
import type { Lesson } from "../../state/lesson.js";
import { linkFor } from "../../state/opening.js";
import { only, type Pairs, printPairs, without } from "../../state/pairs.js";
import type { State } from "../../state/state.js";

export interface Shared {
  setup: Setup;
  /** With the theme and the controls that are in effect as its options. */
  state: State;
  lesson: Lesson | undefined;
  lessons: Lesson[];
  isDark: boolean;
  /** The address of the app's page, if that is known. */
  home: URL | undefined;
}

/** `excerpt` is the part of the user's data to include, with the settings that read it. */
function pairs({ setup, state }: Shared, excerpt: Pairs | undefined): Pairs {
  const settings = setup.run.fullLink();
  if (!setup.data || !setup.run.takesData) return linkFor(state, settings, []);
  const others = without(settings, ["data", "example", ...READING_NAMES]);
  return linkFor(state, others, excerpt ?? [LEFT_OUT]);
}

export function link(shared: Shared, excerpt: Pairs | undefined): string | undefined {
  if (!shared.home) return undefined;
  const address = new URL(shared.home);
  address.search = "";
  // The app at that address does not have a lesson that was written in this page.
  const state = shared.lesson?.markup ? { ...shared.state, lesson: undefined } : shared.state;
  address.hash = printPairs(pairs({ ...shared, state }, excerpt));
  return address.href;
}

function escaped(text: string): string {
  return text.replace(/[&"<>\r\n]/g, (character) => `&#${String(character.charCodeAt(0))};`);
}

function element(attributes: Pairs, content: string): string {
  const listed = attributes.map(([name, text]) => ` ${name}="${escaped(text)}"`).join("");
  return `<likelihood-lab${listed}>${content}</likelihood-lab>`;
}

export function embedCode(shared: Shared, excerpt: Pairs | undefined): string {
  const lab = element(pairs(shared, excerpt), shared.lesson?.markup ?? "");
  return `<script src="likelihood-lab.js"></script>\n${lab}`;
}

export function frameCode(address: string): string {
  return `<iframe src="${escaped(address)}" title="Likelihood Lab" width="1280" height="720" allow="fullscreen" style="border: 0"></iframe>`;
}

/** The app with this state to start from, and the lessons that were written in this page. */
export function savedPage(shared: Shared, excerpt: Pairs | undefined): string {
  const all = pairs(shared, excerpt);
  const start = printPairs(without(all, ["data"]));
  const lab = element(
    [["app", ""], ["start", start], ...only(all, ["data"])],
    shared.lessons.map(({ markup }) => markup).join("") + CANNOT_RUN,
  );
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Likelihood Lab</title><link rel="icon" href="data:,">
<style>body{margin:0}likelihood-lab:defined{height:100dvh}</style>
<script>var LikelihoodLab=${callForPages(assets)}</script>
<main>${lab}</main></html>
`;
}

const CANNOT_RUN =
  "<p>Likelihood Lab needs JavaScript, and Chrome 111, Firefox 121, Safari 16.4 or later.</p>";
