/** The box for the user's own data, with its files, examples, tally buttons and undo. */

import { OwnData } from "../engine/own-data.js";
import type { Control, DataInput } from "../generated/catalog.js";
import { entered, type Entry, undone, withExample, withOwnData } from "../state/data.js";
import type { Store } from "../state/store.js";
import { button, make, setText } from "./dom.js";
import type { Field } from "./fields.js";
import { readFile } from "./read-file.js";

/** A text box is slow with more than this, so it then shows only the start. */
const MOST_EDITABLE = 100_000;
const PREVIEW = 1000;

export class DataField implements Field {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #box = make("textarea", {
    id: "data",
    name: "data",
    rows: "2",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "Type, paste or drop a file",
  });
  readonly #examples = make("select", { "aria-label": "Examples" });
  readonly #tally = make("div", {
    class: "tally",
    role: "group",
    "aria-label": "Add an observation",
  });
  readonly #note = make("p", { class: "note" });
  readonly #undo = button("Undo", () => {
    this.#goBack();
  });
  readonly #own = make("option", { value: "" });
  #input: DataInput | undefined;
  /** The data that the box holds, so that what is being typed is never overwritten. */
  #inBox: OwnData | string | undefined;
  #isTyping = false;

  constructor(store: Store) {
    this.#store = store;
    const picker = make("input", { type: "file", hidden: "" });
    picker.addEventListener("change", () => {
      const open = (data: OwnData): void => {
        this.#enter(data, "new");
      };
      if (picker.files?.[0]) readFile(picker.files[0], store, open);
      picker.value = "";
    });
    this.#examples.addEventListener("change", () => {
      this.#chooseExample(this.#examples.value);
    });
    this.#listenToBox();
    const tools = make(
      "div",
      { class: "tools" },
      button("Open file", () => {
        picker.click();
      }),
      button("Clear", () => {
        this.#replace("");
      }),
      this.#undo,
    );
    const label = make("label", { for: "data" }, "Data");
    this.element = make(
      "div",
      { class: "field data" },
      label,
      this.#examples,
      // The buttons come before all that changes size, so that they stay under the pointer.
      this.#tally,
      tools,
      this.#box,
      this.#note,
      picker,
    );
  }

  update({ input, note }: Control, isRefused: boolean): void {
    if (input.kind !== "data") return;
    if (
      JSON.stringify(input.tally?.buttons) !== JSON.stringify(this.#input?.tally?.buttons) ||
      !this.#input
    )
      this.#build(input);
    this.#input = input;
    const { own, shown, history } = this.#store.state;
    setText(this.#own, own ? "Your data" : "Examples…");
    this.#own.disabled = !own;
    this.#examples.value = input.example;
    this.#show(shown.data ?? input.value);
    this.#box.setAttribute("aria-invalid", String(isRefused));
    // A table or a faulty text cannot be added to, and must not be wiped by a stray key.
    const isClosed = input.example === "" && input.tally?.separator === null;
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

  #build({ examples, tally }: DataInput): void {
    this.#examples.replaceChildren(
      this.#own,
      ...examples.map(({ value, label }) => make("option", { value }, label)),
    );
    const buttons = (tally?.buttons ?? []).map(([key, label, text]) =>
      button(
        label,
        () => {
          this.#add(text);
        },
        { class: "primary", "aria-keyshortcuts": key, title: `Key: ${key.toUpperCase()}` },
      ),
    );
    this.#tally.replaceChildren(...buttons);
    this.#tally.hidden = buttons.length === 0;
  }

  #listenToBox(): void {
    const box = this.#box;
    // Typing then replaces an example, rather than adding to it.
    box.addEventListener("focus", () => {
      if (!this.#store.state.shown.data) box.select();
    });
    box.addEventListener("blur", () => (this.#isTyping = false));
    box.addEventListener("input", () => {
      const entry = this.#isTyping ? "typing" : "editing";
      this.#inBox = new OwnData(box.value);
      this.#enter(this.#inBox, box.value || this.#isTyping ? entry : "new");
      this.#isTyping = true;
    });
    box.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const [before, after] = [
        box.value.slice(0, box.selectionStart),
        box.value.slice(box.selectionEnd),
      ];
      const isWhole = box.readOnly || !this.#store.state.shown.data || before + after === "";
      if (!text || (!isWhole && text.length < MOST_EDITABLE)) return;
      event.preventDefault();
      this.#replace(isWhole ? text : before + text + after);
    });
  }

  #show(data: OwnData | string): void {
    if (data === this.#inBox) return;
    const content = typeof data === "string" ? data : data.content;
    const text = typeof content === "string" ? content : content.join("\n");
    const isBinary = text.slice(0, PREVIEW).includes("\0");
    this.#inBox = data;
    this.#isTyping = false;
    this.#box.readOnly = isBinary || text.length > MOST_EDITABLE;
    this.#box.value = isBinary
      ? "(not text)"
      : this.#box.readOnly
        ? `${text.slice(0, PREVIEW)}…`
        : text;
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
    this.#box.scrollTop = this.#box.scrollHeight;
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
