/** `<likelihood-lab>`: its lifecycle, attributes and events. */

import { loadCore } from "../engine/load.js";
import { nextTask } from "../engine/next-task.js";
import type { OwnData } from "../engine/own-data.js";
import { type Edit, type Result, SETTING_NAMES } from "../generated/catalog.js";
import { type Appearance, APPEARANCE_NAMES, readAppearance } from "./appearance.js";
import { make } from "./dom.js";
import { keepData, recallData } from "./kept-data.js";
import { Lectern } from "./lectern.js";
import { dropWrite, parsePairs, readLink, writeLink } from "./link.js";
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

interface Live {
  widget: Widget;
  lectern: Lectern;
}

const TAG = "likelihood-lab";
/** A second failure this soon after a fresh start would only be followed by more. */
const RECOVERY_MS = 2000;

/** Attributes that belong to HTML or to a framework. Any other is taken for a setting. */
function isForeign(name: string): boolean {
  const global =
    /^(app|start|class|is|exportparts|item(id|prop|ref|scope|type)|(tab|access|content|input|enter).*|on.+)$/;
  return global.test(name) || /^_|[-:@.]/.test(name) || name in HTMLElement.prototype;
}

const isSetting = (name: string): boolean => !APPEARANCE_NAMES.includes(name);

/** A lesson may stand anywhere in the page. */
function pageIsParsed(): Promise<unknown> | undefined {
  if (document.readyState !== "loading") return undefined;
  return new Promise((resolve) => {
    document.addEventListener("readystatechange", resolve, { once: true });
  });
}

/** The class is made here, because there is no HTMLElement to extend in Node. */
export function defineElement(): void {
  if (customElements.get(TAG)) return;

  class Lab extends HTMLElement implements LikelihoodLabElement {
    static readonly observedAttributes = [...SETTING_NAMES, ...APPEARANCE_NAMES];

    readonly #frame = make("div", { class: "frame" });
    /** Attributes that have changed since the widget last saw them. */
    readonly #changed = new Set<string>();
    #live: Live | undefined;
    #result: Result | null = null;
    /** The latest state, for when the element is put back or the core has failed. */
    #remembered:
      { edits: Edit[]; data: OwnData | undefined; looks: [string, string][] } | undefined;
    /** What overrides the attributes: the app's link, or the looks that the user had chosen. */
    #link = new Map<string, string>();
    #isReadingLink = false;
    #lastFailure = -Infinity;

    constructor() {
      super();
      const sheet = styleSheet();
      const root = this.attachShadow({ mode: "open" });
      if (sheet) root.adoptedStyleSheets = [sheet];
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
      if (this.#live) return;
      this.dataset.state = "running";
      Promise.all([loadCore(), loadFonts(), pageIsParsed()])
        .then(async () => {
          if (this.#live || !this.isConnected) return;
          // In two tasks, since the core's code is compiled as it is first used.
          const built = this.#build();
          await nextTask();
          this.#open(built);
        })
        .catch((error: unknown) => {
          this.#giveUp(error instanceof Error ? error.message : String(error));
        });
    }

    disconnectedCallback(): void {
      // An element that is only being moved is connected again by then.
      queueMicrotask(() => {
        if (!this.isConnected) this.#close();
      });
    }

    attributeChangedCallback(name: string): void {
      this.#changed.add(name);
      if (!this.#live) return;
      this.dataset.state = "running";
      // Attributes that are set together are checked together.
      queueMicrotask(() => {
        this.#applyChanges();
      });
    }

    #build(): Live {
      const host = {
        onState: (state: string) => (this.dataset.state = state),
        onSettings: () => {
          this.#onSettings();
        },
        onResult: (result: Result) => {
          this.#result = result;
          this.dispatchEvent(new CustomEvent("result", { detail: result, bubbles: true }));
        },
        onFailure: (error: unknown) => {
          queueMicrotask(() => {
            if (this.#live?.widget === widget) this.#recover(error);
          });
        },
      };
      const widget = new Widget(host, this.#appearance());
      return {
        widget,
        lectern: new Lectern(this, widget, () => (this.#isApp ? [] : this.#settings())),
      };
    }

    #open(built: Live): void {
      const { widget } = built;
      if (this.#live || !this.isConnected) {
        widget.dispose();
        return;
      }
      this.#live = built;
      this.#frame.replaceChildren(widget.element);
      if (this.#isApp)
        window.addEventListener("hashchange", this.#restart, { signal: widget.signal });
      if (!this.#remembered) {
        this.#restart();
        return;
      }
      const { edits, data, looks } = this.#remembered;
      this.#link = new Map([...[...this.#link].filter(([name]) => isSetting(name)), ...looks]);
      this.#live.lectern.open(this.#appearance(), true);
      widget.store.reset(edits, data);
      this.#applyChanges();
    }

    #close(): void {
      const widget = this.#live?.widget;
      this.#live = undefined;
      widget?.dispose();
    }

    /** Builds the widget again, from the last settings that worked and with the user's data. */
    #recover(error: unknown): void {
      const isRepeat = performance.now() - this.#lastFailure < RECOVERY_MS;
      this.#lastFailure = performance.now();
      this.#close();
      if (isRepeat) {
        this.#giveUp(`Likelihood Lab has stopped, and the page needs reloading. ${String(error)}`);
        return;
      }
      this.#open(this.#build());
      this.#live?.widget.notice.show([
        `Something went wrong, so this has started again from the same settings. ${String(error)}`,
      ]);
    }

    #giveUp(message: string): void {
      this.#frame.replaceChildren(make("p", { class: "failure", role: "alert" }, message));
      this.dataset.state = "error";
    }

    /** Starts again from the attributes and, over them, the link. */
    readonly #restart = (): void => {
      if (!this.#live) return;
      const {
        widget: { store },
        lectern,
      } = this.#live;
      if (this.#isApp) {
        dropWrite();
        this.#link = readLink();
        const isBare = [...this.#link.keys()].every((name) => ["theme", "controls"].includes(name));
        if (isBare)
          this.#link = new Map([...parsePairs(this.getAttribute("start") ?? ""), ...this.#link]);
      }
      const own = new Map([
        ...this.#settings(),
        ...[...this.#link].filter(([name]) => isSetting(name)),
      ]);
      this.#changed.clear();
      const step = lectern.open(this.#appearance(), true);
      // Settings change a lesson's step or, if both say what the scene is, replace it.
      const isReplaced = this.#isApp
        ? own.has("scene") || own.has("model")
        : own.has("scene") && step?.has("scene");
      const isBase = !this.#isApp && !step?.has("scene");
      const edits = new Map(
        isReplaced || !step ? own : isBase ? [...own, ...step] : [...step, ...own],
      );
      // In the app, data that the user has changed outlast those that the page came with.
      const data = this.#isApp ? (store.data ?? recallData()) : store.data;
      const wantsExample = this.#link.has("example");
      if (this.#isApp && (data || wantsExample) && !this.#link.has("data")) edits.delete("data");
      // A link stays as it was typed, mistakes included, until a setting is changed.
      this.#isReadingLink = true;
      store.reset([...edits], wantsExample ? null : data);
    };

    /** Those among its attributes. */
    #settings(): [string, string][] {
      const own = [...this.attributes].filter(({ name }) => !isForeign(name) && isSetting(name));
      return own.map(({ name, value }) => [name, value]);
    }

    #applyChanges(): void {
      if (!this.#live || this.#changed.size === 0) return;
      const {
        widget: { store },
        lectern,
      } = this.#live;
      const names = [...this.#changed];
      this.#changed.clear();
      for (const name of names) this.#link.delete(name);
      const isNewLesson = ["lesson", "step", "answer"].some((name) => names.includes(name));
      const step = lectern.open(this.#appearance(), isNewLesson);
      const edits = names.filter(isSetting).map((name): Edit => [name, this.getAttribute(name)]);
      if (isNewLesson && step) store.reset([...lectern.based(step), ...edits]);
      else store.edit(edits);
    }

    #appearance(): Appearance {
      return readAppearance(
        (name) => this.#link.get(name) ?? this.getAttribute(name) ?? undefined,
        this.#isApp,
      );
    }

    #onSettings(): void {
      const wasReading = this.#isReadingLink;
      this.#isReadingLink = false;
      if (!this.#live) return;
      const { widget, lectern } = this.#live;
      const { chosen, data, run } = widget.store.setup;
      this.#remembered = { edits: chosen, data, looks: lectern.looks };
      lectern.onSettings();
      if (!this.#isApp) return;
      keepData(data);
      if (wasReading) return;
      // The user's data stay in a link that they came in, and enter no other.
      const linked = [...this.#link].filter(
        ([name, text]) => name === "data" && run.takesData && text === data?.content,
      );
      writeLink([
        ...chosen.filter(([name]) => !(data && name === "example")),
        ...lectern.looks,
        ...linked,
      ]);
    }
  }

  customElements.define(TAG, Lab);
}
