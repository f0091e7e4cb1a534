/** A figure's title, large numbers and formula, as real text. */

import type { Formula, Readout, Words } from "../generated/catalog.js";
import { build, make, setText } from "./dom.js";

export class WordsView {
  readonly #title = make("h2");
  readonly #subtitle = make("p");
  readonly #caveat = make("p", { class: "caveat" });
  readonly #conclusion = make("p", { class: "conclusion" });
  readonly #readouts = make("div", { class: "readouts" });
  readonly #formulas = make("div", { class: "formulas" });
  readonly #announcement = make("p", { class: "unseen", role: "status" });
  readonly header = make("header", {}, this.#title, this.#subtitle, this.#caveat, this.#conclusion);
  readonly footer = make("footer", {}, this.#readouts, this.#formulas, this.#announcement);
  #shown = { readouts: "", formulas: "" };

  /** The app's title is its page's. */
  constructor(isApp: boolean) {
    if (isApp) this.#title.ariaLevel = "1";
  }

  update(
    { title, subtitle, caveat, conclusion, readouts, formulas }: Words,
    isSettled: boolean,
  ): void {
    setText(this.#title, title);
    setText(this.#subtitle, unbroken(subtitle));
    setText(this.#caveat, caveat);
    setText(this.#conclusion, conclusion);
    const next = { readouts: JSON.stringify(readouts), formulas: JSON.stringify(formulas) };
    if (next.readouts !== this.#shown.readouts)
      this.#readouts.replaceChildren(...readouts.map(readoutElement));
    if (next.formulas !== this.#shown.formulas)
      this.#formulas.replaceChildren(...formulas.map(formulaElement));
    this.#shown = next;
    if (isSettled) {
      setText(
        this.#announcement,
        readouts.map(({ value, margin, caption }) => `${value} ${margin} ${caption}. `).join("") +
          conclusion,
      );
    }
  }
}

/** A line may break anywhere but within a formula. */
function unbroken(text: string): string {
  return text.replace(/ ([=|:]) /g, "\u00a0$1\u00a0");
}

function readoutElement({ value, margin, caption, role }: Readout): HTMLElement {
  return make(
    "p",
    { class: "readout" },
    make("strong", { class: role }, value),
    ` ${margin.replace(" ", "\u00a0")}`,
    make("span", {}, unbroken(caption)),
  );
}

function formulaElement(tokens: Formula): Element {
  const children = tokens.map(({ text, ...token }) => ({ ...token, children: [text] }));
  return build({ tag: "math", attributes: [], children }, "http://www.w3.org/1998/Math/MathML");
}
