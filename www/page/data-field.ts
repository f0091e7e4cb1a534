/** The box for the user's own data, with its files, examples, tally buttons and undo. */

import { OwnData } from "../engine/own-data.js";
import { type Control, type DataInput, type Edit, MOST_DATA_BYTES } from "../generated/catalog.js";
import { button, make, setText } from "./dom.js";
import type { Field } from "./fields.js";
import type { Store } from "./store.js";

/** A text box is slow with more than this, so it then shows only the start. */
const MOST_EDITABLE = 100_000;
const PREVIEW = 1000;
const MOST_UNDOS = 1000;
/** How earlier data were to be read says nothing about new ones. */
const READ_AFRESH: Edit[] = [
  ["column", null],
  ["decimal", null],
  ["cursor", null],
];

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
  readonly #history: { data: OwnData | null; edits: Edit[] }[] = [];
  #input: DataInput | undefined;
  /** The data that the box holds, so that what is being typed is never overwritten. */
  #inBox: OwnData | string | undefined;
  #isTyping = false;

  constructor(store: Store) {
    this.#store = store;
    const picker = make("input", { type: "file", hidden: "" });
    picker.addEventListener("change", () => {
      if (picker.files?.[0]) this.open(picker.files[0]);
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
      this.#box,
      this.#note,
      this.#tally,
      tools,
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
    this.#examples.value = input.example;
    if (!(this.#isTyping && this.#store.data)) this.#show(this.#store.data ?? input.value);
    this.#box.setAttribute("aria-invalid", String(isRefused));
    // A table or a faulty text cannot be added to, and must not be wiped by a stray key.
    const isClosed = input.example === "" && input.tally?.separator === null;
    for (const key of this.#tally.querySelectorAll("button")) key.disabled = isClosed;
    this.#undo.disabled = this.#history.length === 0;
    setText(this.#note, note);
  }

  open(file: File): void {
    const reader = new FileReader();
    reader.onload = () => {
      this.#replace(reader.result as string);
    };
    reader.onerror = () => {
      setText(this.#note, `“${file.name}” could not be opened.`);
    };
    // Enough of a file that is too large for the core to refuse it, even at two bytes a letter.
    reader.readAsText(file.size > MOST_DATA_BYTES ? file.slice(0, 2 * MOST_DATA_BYTES + 4) : file);
  }

  paste(text: string): void {
    this.#replace(text);
  }

  /** Whether the key was one of the tally's. */
  press(key: string): boolean {
    const tally = this.#input?.tally;
    const text = tally?.buttons.find(([own]) => own === key.toLowerCase())?.[2];
    if (text !== undefined) this.#add(text);
    else if (tally && key === "Backspace") this.#goBack();
    else return false;
    return true;
  }

  #build({ examples, tally }: DataInput): void {
    this.#examples.replaceChildren(
      make("option", { value: "", disabled: "" }, "Examples…"),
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
      if (!this.#store.data) box.select();
    });
    box.addEventListener("blur", () => (this.#isTyping = false));
    box.addEventListener("input", () => {
      if (!this.#isTyping) this.#remember();
      this.#isTyping = true;
      this.#inBox = new OwnData(box.value);
      this.#store.setData(this.#inBox, box.value ? [["cursor", null]] : READ_AFRESH);
    });
    box.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const [before, after] = [
        box.value.slice(0, box.selectionStart),
        box.value.slice(box.selectionEnd),
      ];
      const isWhole = box.readOnly || !this.#store.data || before + after === "";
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
    this.#box.readOnly = isBinary || text.length > MOST_EDITABLE;
    this.#box.value = isBinary
      ? "(not text)"
      : this.#box.readOnly
        ? `${text.slice(0, PREVIEW)}…`
        : text;
  }

  #remember(): void {
    const { data = null, chosen } = this.#store.setup;
    const kept = ["column", "decimal", ...(data ? [] : ["example"])];
    const edits = kept.map((name): Edit => [
      name,
      chosen.find((pair) => pair[0] === name)?.[1] ?? null,
    ]);
    this.#history.push({ data, edits });
    this.#history.splice(0, this.#history.length - MOST_UNDOS);
    this.#isTyping = false;
  }

  #replace(text: string): void {
    this.#remember();
    this.#store.setData(new OwnData(text), READ_AFRESH);
  }

  /** On an example, it starts a new tally. */
  #add(text: string): void {
    const [separator, old] = [this.#input?.tally?.separator, this.#store.data?.content];
    if (old !== undefined && !separator) return;
    if (typeof old !== "string" || !separator || !old.trim()) {
      this.#replace(text);
      return;
    }
    this.#remember();
    const start = old.trimEnd().endsWith(separator.trim() || "\n")
      ? old.trimEnd().slice(0, -1)
      : old.trimEnd();
    this.#store.setData(new OwnData(start + separator + text), [["cursor", null]]);
    this.#box.scrollTop = this.#box.scrollHeight;
  }

  #chooseExample(name: string): void {
    const model = this.#input?.examples.find(({ value }) => value === name)?.model ?? null;
    this.#remember();
    // Each example is in units that suit its model's defaults.
    const others = this.#store.setup.chosen.filter(
      ([other]) => !["scene", "alpha"].includes(other),
    );
    this.#store.setData(null, [
      ...others.map(([other]): Edit => [other, null]),
      ["model", model],
      ["example", name],
    ]);
  }

  #goBack(): void {
    const last = this.#history.pop();
    this.#isTyping = false;
    if (last) this.#store.setData(last.data, [...last.edits, ["cursor", null]]);
  }
}
