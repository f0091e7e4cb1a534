/** The control for the user's own data: their text and table, files, examples, tally and undo. */

import { OwnData } from "../../engine/own-data.js";
import type { Control, DataInput } from "../../generated/catalog.js";
import { entered, type Entry, undone, withExample, withOwnData } from "../../state/data.js";
import type { Store } from "../../state/store.js";
import { openDialog } from "../dialog.js";
import { button, make, setText } from "../dom.js";
import type { Field } from "../field.js";
import { readFile } from "./read-file.js";
import { DataTable } from "./table.js";
import { TextBox } from "./text-box.js";

export class DataField implements Field {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #box = new TextBox(this.#enter.bind(this));
  readonly #table: DataTable;
  readonly #examples = make("select", { "aria-label": "Examples" });
  readonly #own = make("option", { value: "" });
  readonly #tally = make("div", {
    class: "tally",
    role: "group",
    "aria-label": "Add an observation",
  });
  readonly #note = make("p", { class: "note", role: "status" });
  readonly #undo = button("Undo", this.#goBack.bind(this));
  readonly #enlarge = button("Enlarge", this.#openEnlarged.bind(this));
  /** The table with its note and buttons, which move into a dialog together. */
  readonly #tableArea: HTMLElement;
  #input: DataInput | undefined;

  constructor(store: Store) {
    this.#store = store;
    this.#table = new DataTable(store);
    const picker = make("input", { type: "file", hidden: "" });
    picker.addEventListener("change", () => {
      const open = (data: OwnData): void => {
        this.#enter(data, "new");
      };
      if (picker.files?.[0]) readFile(picker.files[0], store, this.#lab, open);
      picker.value = "";
    });
    this.#examples.addEventListener("change", () => {
      this.#chooseExample(this.#examples.value);
    });
    const tools = make(
      "div",
      { class: "tools" },
      button("Open file", picker.click.bind(picker)),
      button("Clear", this.#replace.bind(this, "")),
      this.#undo,
    );
    const addRow = button("Add row", this.#table.addRow.bind(this.#table));
    this.#tableArea = make(
      "div",
      { class: "table-area" },
      this.#table.element,
      make("div", { class: "under" }, addRow, this.#enlarge),
      this.#note,
    );
    this.element = make(
      "div",
      { class: "field data" },
      make("div", { class: "source" }, make("label", { for: "data" }, "Data"), this.#examples),
      // The buttons come before all that changes size, so that they stay under the pointer.
      this.#tally,
      tools,
      this.#box.element,
      this.#tableArea,
      picker,
    );
  }

  update({ input, note }: Control, isRefused: boolean): void {
    if (input.kind !== "data") return;
    const buttons = (given?: DataInput): string => JSON.stringify(given?.tally?.buttons);
    if (!this.#input || buttons(input) !== buttons(this.#input)) this.#build(input);
    this.#input = input;
    const { own, shown, history } = this.#store.state;
    setText(this.#own, own ? "Your data" : "Examples…");
    this.#own.disabled = !own;
    this.#examples.value = input.example;
    this.#box.show(shown.data ?? input.value, isRefused);
    this.#table.show(shown.data ?? input.value);
    // A table or a faulty text cannot be added to, and must not be wiped by a stray key.
    const isClosed = shown.data !== undefined && input.tally?.separator === null;
    for (const key of this.#tally.querySelectorAll("button")) key.disabled = isClosed;
    this.#undo.disabled = history.length === 0;
    setText(this.#note, note);
  }

  get hasTally(): boolean {
    return Boolean(this.#input?.tally);
  }

  /** What the key does, if it is one of the tally's. */
  tallyKey(key: string): (() => void) | undefined {
    const tally = this.#input?.tally;
    const text = tally?.buttons.find(([own]) => own === key.toLowerCase())?.[2];
    if (text !== undefined) return this.#add.bind(this, text);
    return tally && key === "Backspace" ? this.#goBack.bind(this) : undefined;
  }

  get #lab(): HTMLElement {
    return this.element.closest(".lab") ?? this.element;
  }

  #build({ examples, tally }: DataInput): void {
    this.#examples.replaceChildren(
      this.#own,
      ...examples.map(({ value, label }) => make("option", { value }, label)),
    );
    const buttons = (tally?.buttons ?? []).map(([key, label, text]) =>
      button(label, this.#add.bind(this, text), {
        class: "primary",
        "aria-keyshortcuts": key,
        title: `Key: ${key.toUpperCase()}`,
      }),
    );
    this.#tally.replaceChildren(...buttons);
    this.#tally.hidden = buttons.length === 0;
  }

  #openEnlarged(): void {
    const [area, tools] = [this.#tableArea, this.#undo.parentElement];
    const dialog = openDialog(this.#lab, "Your data", (signal) => {
      signal.addEventListener("abort", () => {
        this.#undo.replaceWith(this.#enlarge);
        tools?.append(this.#undo);
        this.element.append(area);
        this.#enlarge.focus();
      });
      this.#enlarge.replaceWith(this.#undo);
      return [area];
    });
    dialog.classList.add("enlarged");
    area.querySelector("table")?.focus({ preventScroll: true });
  }

  #enter(data: OwnData, entry: Entry): void {
    this.#store.apply(entered(this.#store.state, data, entry));
  }

  #replace(text: string): void {
    this.#enter(new OwnData(text), "new");
  }

  /** On an example, it starts a new tally. */
  #add(text: string): void {
    const [separator, old] = [this.#input?.tally?.separator, this.#store.state.shown.data?.content];
    if (old !== undefined && !separator) return;
    if (typeof old !== "string" || !separator || !old.trim()) {
      this.#replace(text);
      return;
    }
    const start = old.trimEnd().endsWith(separator.trim() || "\n")
      ? old.trimEnd().slice(0, -1)
      : old.trimEnd();
    this.#enter(new OwnData(start + separator + text), "mending");
    this.#box.element.scrollTop = this.#box.element.scrollHeight;
  }

  #chooseExample(name: string): void {
    const { state } = this.#store;
    const model = this.#input?.examples.find(({ value }) => value === name)?.model;
    this.#store.apply(model ? withExample(state, name, model) : withOwnData(state));
  }

  #goBack(): void {
    this.#store.apply(undone(this.#store.state));
  }
}
