/** The data as text, to type or paste into. */

import { OwnData } from "../../engine/own-data.js";
import type { Entry } from "../../state/data.js";
import { make } from "../dom.js";

/** A text box is slow with more than this, so it then shows only the start. */
const MOST_EDITABLE = 100_000;
const PREVIEW = 1000;

export class TextBox {
  readonly element = make("textarea", {
    id: "data",
    name: "data",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "Type, paste or drop a file",
  });
  /** The data that the box holds, so that what is being typed is never overwritten. */
  #shown: OwnData | string | undefined;
  #isTyping = false;

  constructor(enter: (data: OwnData, entry: Entry) => void) {
    const box = this.element;
    const holdsExample = (): boolean => typeof this.#shown === "string";
    // Typing then replaces an example, rather than adding to it.
    box.addEventListener("focus", () => {
      if (holdsExample()) box.select();
    });
    box.addEventListener("blur", () => (this.#isTyping = false));
    // Typing over all of the text starts new data.
    let replacesAll = false;
    box.addEventListener("beforeinput", () => {
      replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
    });
    box.addEventListener("input", () => {
      const entry = replacesAll || !box.value ? "new" : this.#isTyping ? "typing" : "editing";
      enter((this.#shown = new OwnData(box.value)), entry);
      this.#isTyping = true;
    });
    box.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n");
      if (!text) return;
      event.preventDefault();
      const before = box.value.slice(0, box.selectionStart);
      const after = box.value.slice(box.selectionEnd);
      if (box.readOnly || holdsExample() || before + after === "") {
        enter(new OwnData(text), "new");
        return;
      }
      const start = before + gap(before, text) + text;
      enter(new OwnData(start + gap(start, after) + after), "editing");
      box.setSelectionRange(start.length, start.length);
    });
  }

  /** A string is the text of an example. */
  show(data: OwnData | string, isFaulty: boolean): void {
    const box = this.element;
    box.setAttribute("aria-invalid", String(isFaulty));
    // An example is there to be replaced, so the table has the room.
    box.rows = typeof data === "string" ? 1 : 2;
    if (data === this.#shown) return;
    const content = typeof data === "string" ? data : data.content;
    const text = typeof content === "string" ? content : content.join("\n");
    const isBinary = text.slice(0, PREVIEW).includes("\0");
    this.#shown = data;
    this.#isTyping = false;
    box.readOnly = isBinary || text.length > MOST_EDITABLE;
    box.value = isBinary ? "(not text)" : box.readOnly ? `${text.slice(0, PREVIEW)}…` : text;
  }
}

/** What must stand between two texts, so that 15 and 10 do not become 1510. */
function gap(first: string, second: string): string {
  if (!/[^\s,;|]$/.test(first.slice(-1)) || !/^[^\s,;|]/.test(second)) return "";
  if (first.includes("\n") || second.trimEnd().includes("\n")) return "\n";
  // One line goes on with the separator that it has.
  return (
    [";", "\t", ", ", " ", ","].find(
      (mark) => first.includes(mark) && (mark !== "," || first.split(",").length > 2),
    ) ?? " "
  );
}
