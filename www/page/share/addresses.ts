/** What is on screen, as a link, as embed code and as a page of its own. */

import { toText } from "../../engine/own-data.js";
import type { Setup } from "../../engine/setup.js";
import type { Lesson } from "../lessons/lesson.js";

/** The build wraps the whole script in this function, whose source is then the script. */
declare const likelihoodLabBundle: () => unknown;

export interface Shared {
  setup: Setup;
  /** The theme, the controls, and any lesson with its step. */
  looks: [string, string][];
  lesson: Lesson | undefined;
  ownLessons: Lesson[];
  isDark: boolean;
  /** The address of the app's page, if that is known. */
  home: URL | undefined;
}

export function ownText({ data, run }: Setup): string | undefined {
  return data && run.takesData ? toText(data.content) : undefined;
}

function pairs({ setup, looks }: Shared, withData: boolean): [string, string][] {
  const isLeftOut = ownText(setup) !== undefined && !withData;
  const dropped = [
    "data",
    ...(isLeftOut ? ["column", "decimal"] : []),
    ...(withData ? ["example"] : []),
  ];
  return [...setup.run.fullLink().filter(([name]) => !dropped.includes(name)), ...looks];
}

function dataPair({ setup }: Shared, withData: boolean): [string, string][] {
  const text = ownText(setup);
  return withData && text !== undefined ? [["data", text]] : [];
}

export function link(shared: Shared, withData: boolean): string | undefined {
  if (!shared.home) return undefined;
  const address = new URL(shared.home);
  address.search = "";
  // The app at that address does not have a lesson that was written in this page.
  const isKnownThere = ([name]: [string, string]): boolean =>
    !(shared.lesson?.isOwn && ["lesson", "step", "answer"].includes(name));
  address.hash = new URLSearchParams([
    ...pairs(shared, withData).filter(isKnownThere),
    ...dataPair(shared, withData),
  ]).toString();
  return address.href;
}

function escaped(text: string): string {
  return text.replace(/[&"<>\r\n]/g, (character) => `&#${String(character.charCodeAt(0))};`);
}

function element(attributes: [string, string][], content: string): string {
  const listed = attributes.map(([name, text]) => ` ${name}="${escaped(text)}"`).join("");
  return `<likelihood-lab${listed}>${content}</likelihood-lab>`;
}

export function embedCode(shared: Shared, withData: boolean): string {
  const attributes = [...pairs(shared, withData), ...dataPair(shared, withData)];
  const lesson = shared.lesson?.isOwn ? shared.lesson.markup : "";
  return `<script src="likelihood-lab.js"></script>\n${element(attributes, lesson)}`;
}

export function frameCode(address: string): string {
  return `<iframe src="${escaped(address)}" title="Likelihood Lab" width="1280" height="720" allow="fullscreen" style="border: 0"></iframe>`;
}

/** The app with this state to start from, the user's data and lesson included. */
export function savedPage(shared: Shared): string {
  const { data } = shared.setup;
  const start = new URLSearchParams(pairs(shared, data !== undefined)).toString();
  const attributes: [string, string][] = [
    ["app", ""],
    ["start", start],
  ];
  if (data) attributes.push(["data", toText(data.content)]);
  const lab = element(
    attributes,
    shared.ownLessons.map(({ markup }) => markup).join("") + CANNOT_RUN,
  );
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Likelihood Lab</title><link rel="icon" href="data:,">
<style>body{margin:0}likelihood-lab:defined{height:100dvh}</style>
<script>var LikelihoodLab=(${String(likelihoodLabBundle)})()</script>
<main>${lab}</main></html>
`;
}

const CANNOT_RUN =
  "<p>Likelihood Lab needs JavaScript, and Chrome 111, Firefox 121, Safari 16.4 or later.</p>";
