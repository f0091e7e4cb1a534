/** Lessons, pin, theme, share and present, with their keyboard shortcuts. */

import licences from "inlined:licences";

import type { Lesson } from "../state/lesson.js";
import { openDialog } from "./dialog.js";
import { button, make } from "./dom.js";
import { isUsedByControl } from "./host/deck.js";

export interface Commands {
  lessons: () => Lesson[];
  openLesson: (lesson: Lesson) => void;
  /** Whether there was a lesson to move through. */
  step: (direction: 1 | -1) => boolean;
  symbols: () => [symbol: string, meaning: string][];
  pin: () => void;
  theme: () => void;
  share: () => void;
  present: () => void;
  newSample: () => void;
}

const LETTERS = [
  ["f", "present", "Present in full screen"],
  ["p", "pin", "Pin the curves, or let them go"],
  ["n", "newSample", "New sample"],
  ["d", "theme", "Dark or light"],
  ["s", "share", "Share"],
] as const;
const STEPS: Record<string, 1 | -1> = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

export class Toolbar {
  readonly element: HTMLElement;
  readonly #commands: Commands;
  readonly #toggles: Record<"pin" | "theme" | "present", HTMLButtonElement>;
  /** Speech input types letters by accident, so they can be turned off. */
  readonly #letters = make("input", { type: "checkbox", checked: "" });

  constructor(commands: Commands) {
    this.#commands = commands;
    this.#toggles = {
      pin: button("Pin", commands.pin, { title: "Keep these curves as ghosts, for comparison" }),
      theme: button("Dark", commands.theme, { class: "roomy" }),
      present: button("Present", commands.present),
    };
    this.element = make(
      "div",
      { class: "toolbar", role: "group", "aria-label": "Tools" },
      button(
        "Lessons",
        () => {
          this.#listLessons();
        },
        { class: "lessons" },
      ),
      this.#toggles.pin,
      this.#toggles.theme,
      button("Share", commands.share),
      this.#toggles.present,
      button(
        "?",
        () => {
          this.#showHelp();
        },
        { "aria-label": "Symbols and keys", title: "Symbols and keys" },
      ),
    );
  }

  update(states: Record<"pin" | "theme" | "present", boolean>): void {
    for (const name of ["pin", "theme", "present"] as const)
      this.#toggles[name].ariaPressed = String(states[name]);
  }

  /** Only while the widget has the keyboard to itself. */
  onKey(event: KeyboardEvent): void {
    const { key } = event;
    const isInDialog = event.composedPath().some((node) => node instanceof HTMLDialogElement);
    if (event.ctrlKey || event.metaKey || event.altKey || isInDialog || isUsedByControl(event))
      return;
    const [direction, letter] = [STEPS[key], LETTERS.find(([own]) => own === key.toLowerCase())];
    if (direction) {
      if (!this.#commands.step(direction)) return;
    } else if (letter && this.#letters.checked) {
      this.#commands[letter[1]]();
    } else if (key === "?" && this.#letters.checked) {
      this.#showHelp();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  #open(title: string, ...content: Node[]): HTMLDialogElement {
    return openDialog(this.element.closest(".lab") ?? this.element, title, () => content);
  }

  #listLessons(): void {
    const choice = (lesson: Lesson): HTMLElement =>
      button(lesson.title, () => {
        dialog.close();
        this.#commands.openLesson(lesson);
      });
    const dialog = this.#open(
      "Lessons",
      make("div", { class: "choices" }, ...this.#commands.lessons().map(choice)),
    );
  }

  #showHelp(): void {
    const rows = [
      ["Page Down, →", "Next step of a lesson, or reveal"],
      ["Page Up, ←", "Step back"],
      ...LETTERS.map(([key, , meaning]) => [key.toUpperCase(), meaning]),
      ["H, T, 0 to 9", "Add a toss or a count to your data"],
      ["Backspace", "Undo that"],
      ["Tab, arrows", "Reach a slider, and move it"],
      ["?", "This page"],
    ];
    const letters = make("label", { class: "check" }, this.#letters, "Use letters as shortcuts");
    const parts = [
      make("div", {}, make("h3", {}, "In this scene"), terms(this.#commands.symbols())),
      make("div", {}, make("h3", {}, "Keyboard, outside a deck"), terms(rows), letters),
    ];
    const legal = button("Licences", () =>
      this.#open("Licences", make("pre", { tabindex: "0" }, licences)),
    );
    this.#open("Symbols and keys", make("div", { class: "columns" }, ...parts), legal);
  }
}

function terms(rows: string[][]): HTMLElement {
  const row = ([term = "", meaning = ""]: string[]): HTMLElement[] => [
    make("dt", {}, term),
    make("dd", {}, meaning),
  ];
  return make("dl", {}, ...rows.flatMap(row));
}
