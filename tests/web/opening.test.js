/** The pure function that decides among attributes, link, lesson and earlier state. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { importSource } from "../../tools/lib/bundle.js";

const [{ opened }, { BLANK, settled }, { parsePairs, printPairs }] = await Promise.all(
  ["opening", "state", "pairs"].map((name) => importSource(`www/state/${name}.ts`)),
);

const step = (link) => ({ settings: parsePairs(link), revealed: parsePairs(link), answer: "" });
const STEPS = ["scene=power&n=10&alpha=0.1", "n=3", "scene=data&example=sleep", "scene=data"];
const LESSON = { name: "one", steps: STEPS.map(step) };

/** As if the core had accepted every setting. */
function open({ attributes = "", link, start = "" }, earlier = BLANK) {
  const sources = {
    attributes: parsePairs(attributes),
    link: link === undefined ? undefined : { pairs: parsePairs(link), start },
    lessons: () => [LESSON],
  };
  const { state, edits = [] } = opened(sources, earlier);
  return settled(state, [...new Map([...state.shown.settings, ...edits])]);
}

const shown = ({ shown: { settings, data } }) => [printPairs(settings), data?.content];

test("the link overrides the attributes, and `start` stands in for a bare link", () => {
  for (const [sources, settings] of [
    [{ attributes: "n=5&seed=2", link: "n=7" }, "n=7&seed=2"],
    [{ link: "theme=dark", start: "n=9" }, "n=9"],
    [{ link: "seed=3", start: "n=9" }, "seed=3"],
    [{ link: "lesson=one&n=20" }, "scene=power&n=20&alpha=0.1"],
    [{ link: "lesson=one&scene=sprt" }, "scene=sprt"],
    [{ attributes: "lesson=one&step=2&n=50&seed=4" }, "n=3&seed=4"],
  ])
    assert.deepEqual(shown(open(sources)), [settings, undefined], JSON.stringify(sources));
});

test("the class's data stand by, and a link or a step shows them unless it names others", () => {
  const earlier = open({ link: "scene=data&mu0=2&data=1 2" });
  for (const [link, expected] of [
    ["scene=wilks", ["scene=wilks", undefined]],
    ["scene=data&alpha=0.1", ["scene=data&mu0=2&alpha=0.1", "1 2"]],
    ["scene=data&example=none", ["scene=data&mu0=2", "1 2"]],
    ["scene=data&example=iris", ["scene=data&example=iris", undefined]],
    ["lesson=one&step=3", ["scene=data&example=sleep", undefined]],
    ["lesson=one&step=4", ["scene=data", "1 2"]],
  ]) {
    const state = open({ link, attributes: "data=7 8" }, earlier);
    assert.deepEqual(shown(state), expected, link);
    assert.deepEqual(shown(open({ link: "scene=data" }, state))[1], "1 2", link);
  }
  const replaced = open({ link: "scene=data&data=5" }, earlier);
  assert.deepEqual(shown(replaced), ["scene=data", "5"]);
  assert.deepEqual(shown({ shown: replaced.history.at(-1) }), shown(earlier));
});

test("any text comes back from a link, and so does a link in the first format", () => {
  for (const text of ["Age > 30", "1e+5 2e 3", "Klasse 5e 2024", "a+b&c=%", "> 30\n1"])
    assert.deepEqual(parsePairs(printPairs([["data", text]])), [["data", text]]);
  assert.deepEqual(parsePairs("data=Age+%3E+30%0A1&trials=1e+5&controls=n+sigma"), [
    ["data", "Age > 30\n1"],
    ["trials", "1e+5"],
    ["controls", "n sigma"],
  ]);
});
