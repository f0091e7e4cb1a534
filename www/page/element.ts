/** `<likelihood-lab>`: its lifecycle, attributes and events. */

import { loadCore } from "../engine/load.js";
import type { OwnData } from "../engine/own-data.js";
import { type Edit, type Result, SETTING_NAMES } from "../generated/catalog.js";
import { type Appearance, APPEARANCE_NAMES, readAppearance } from "./appearance.js";
import { make } from "./dom.js";
import { keepData, recallData } from "./kept-data.js";
import { dropWrite, readLink, writeLink } from "./link.js";
import { loadFonts, styleSheet } from "./look.js";
import { Widget } from "./widget.js";

export interface LikelihoodLabElement extends HTMLElement {
  /** The latest result, partial while a run goes on, and null before the first. */
  readonly result: Result | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "likelihood-lab": LikelihoodLabElement;
  }
}

const TAG = "likelihood-lab";

/** Attributes that belong to HTML or to a framework. Any other is taken for a setting. */
function isForeign(name: string): boolean {
  const global =
    /^(app|class|is|exportparts|item(id|prop|ref|scope|type)|(tab|access|content|input|enter).*|on.+)$/;
  return global.test(name) || /^_|[-:@.]/.test(name) || name in HTMLElement.prototype;
}

/** The class is made here, because there is no HTMLElement to extend in Node. */
export function defineElement(): void {
  if (customElements.get(TAG)) return;

  class Lab extends HTMLElement implements LikelihoodLabElement {
    static readonly observedAttributes = [...SETTING_NAMES, ...APPEARANCE_NAMES];

    readonly #frame = make("div", { class: "frame" });
    /** Attributes that have changed since the widget last saw them. */
    readonly #changed = new Set<string>();
    #widget: Widget | undefined;
    #result: Result | null = null;
    /** The settings of a removed element, for when it is put back. */
    #remembered: { edits: Edit[]; data: OwnData | undefined } | undefined;
    #link = new Map<string, string>();
    #isReadingLink = false;

    constructor() {
      super();
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [styleSheet()];
      root.append(this.#frame);
      // Misspelt names are not among the observed attributes, and must be reported too.
      new MutationObserver((records) => {
        const names = records.map((record) => record.attributeName ?? "");
        for (const name of names.filter(
          (name) => !Lab.observedAttributes.includes(name) && !isForeign(name),
        )) {
          this.attributeChangedCallback(name);
        }
      }).observe(this, { attributes: true });
    }

    get result(): Result | null {
      return this.#result;
    }

    /** The app fills a page: it has scene tabs, and its settings are in the address. */
    get #isApp(): boolean {
      return this.hasAttribute("app");
    }

    connectedCallback(): void {
      if (this.#widget) return;
      this.dataset.state = "running";
      Promise.all([loadCore(), loadFonts()])
        .then(() => {
          this.#open();
        })
        .catch((error: unknown) => {
          const message = error instanceof Error ? error.message : String(error);
          this.#frame.replaceChildren(make("p", { class: "failure", role: "alert" }, message));
          this.dataset.state = "error";
        });
    }

    disconnectedCallback(): void {
      // An element that is only being moved is connected again by then.
      queueMicrotask(() => {
        if (this.isConnected || !this.#widget) return;
        window.removeEventListener("hashchange", this.#restart);
        const { chosen: edits, data } = this.#widget.store.setup;
        this.#remembered = { edits, data };
        this.#widget.dispose();
        this.#widget = undefined;
      });
    }

    attributeChangedCallback(name: string): void {
      this.#changed.add(name);
      if (!this.#widget) return;
      this.dataset.state = "running";
      // Attributes that are set together are checked together.
      queueMicrotask(() => {
        this.#applyChanges();
      });
    }

    #open(): void {
      if (this.#widget || !this.isConnected) return;
      const host = {
        onState: (state: string) => (this.dataset.state = state),
        onSettings: () => {
          this.#writeLink();
        },
        onResult: (result: Result) => {
          this.#result = result;
          this.dispatchEvent(new CustomEvent("result", { detail: result, bubbles: true }));
        },
      };
      this.#widget = new Widget(host, this.#appearance());
      this.#frame.replaceChildren(this.#widget.element);
      if (this.#isApp) window.addEventListener("hashchange", this.#restart);
      if (this.#remembered) {
        this.#widget.store.reset(this.#remembered.edits, this.#remembered.data);
        this.#applyChanges();
      } else {
        this.#restart();
      }
    }

    /** Starts again from the attributes and, over them, the link. */
    readonly #restart = (): void => {
      if (!this.#widget) return;
      if (this.#isApp) {
        dropWrite();
        this.#link = readLink();
      }
      const attributes = [...this.attributes].filter(({ name }) => !isForeign(name));
      const edits = new Map([
        ...attributes.map(({ name, value }) => [name, value] as const),
        ...this.#link,
      ]);
      this.#changed.clear();
      this.#widget.appearance = this.#appearance();
      // A link stays as it was typed, mistakes included, until a setting is changed.
      this.#isReadingLink = true;
      const { store } = this.#widget;
      const settings = [...edits].filter(([name]) => !APPEARANCE_NAMES.includes(name));
      // A link that names an example means that example.
      if (edits.has("example") && !edits.has("data")) store.reset([...settings, ["data", null]]);
      else store.reset(settings, this.#isApp ? (store.setup.data ?? recallData()) : undefined);
    };

    #applyChanges(): void {
      if (!this.#widget || this.#changed.size === 0) return;
      const names = [...this.#changed];
      this.#changed.clear();
      for (const name of names) this.#link.delete(name);
      this.#widget.appearance = this.#appearance();
      const settings = names.filter((name) => !APPEARANCE_NAMES.includes(name));
      this.#widget.store.edit(settings.map((name) => [name, this.getAttribute(name)]));
    }

    #appearance(): Appearance {
      return readAppearance(
        (name) => this.#link.get(name) ?? this.getAttribute(name) ?? undefined,
        this.#isApp,
      );
    }

    #writeLink(): void {
      const wasReading = this.#isReadingLink;
      this.#isReadingLink = false;
      if (!this.#widget || !this.#isApp) return;
      const { chosen, data, run } = this.#widget.store.setup;
      keepData(data);
      if (wasReading) return;
      // The user's data stay in a link that they came in, and enter no other.
      const stays = ([name, text]: [string, string]): boolean =>
        APPEARANCE_NAMES.includes(name) ||
        (name === "data" && run.takesData && text === data?.content);
      const settings = chosen.filter(([name]) => !(data && name === "example"));
      writeLink([...settings, ...[...this.#link].filter(stays)]);
    }
  }

  customElements.define(TAG, Lab);
}
