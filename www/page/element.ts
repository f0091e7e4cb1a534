/** `<likelihood-lab>`: its lifecycle, attributes and events. */

import { onCoreFailure, restartIfTrap } from "../engine/failure.js";
import { loadCore } from "../engine/load.js";
import { nextTask } from "../engine/next-task.js";
import { type Result, SETTING_NAMES } from "../generated/catalog.js";
import { OPTION_NAMES } from "../state/opening.js";
import { Session } from "../state/session.js";
import { attributesOf, isForeign, keyOf } from "./attributes.js";
import { make } from "./dom.js";
import type { LikelihoodLabElement } from "./element-type.js";
import { deckOf, isFramed } from "./host/deck.js";
import { fitToSlide } from "./host/room.js";
import { Lectern } from "./lectern.js";
import { lessonInside, lessonsFor } from "./lessons/lesson.js";
import { loadFonts, styleSheet } from "./look.js";
import { Widget } from "./widget.js";

const TAG = "likelihood-lab";
/** A second failure this soon after a fresh start would only be followed by more. */
const RECOVERY_MS = 2000;

/** A lesson may stand anywhere in the page. */
function pageIsParsed(): Promise<unknown> | undefined {
  if (document.readyState !== "loading") return undefined;
  return new Promise((resolve) => {
    document.addEventListener("readystatechange", resolve, { once: true });
  });
}

function sessionOf(lab: HTMLElement): Session {
  // The app fills a page: it has scene tabs, and its settings are in the address.
  const isApp = lab.hasAttribute("app");
  return new Session({
    key: keyOf(lab),
    isApp,
    ownsAddress: isApp && !isFramed(),
    isInDeck: deckOf(lab) !== null,
    sources: () => ({
      attributes: attributesOf(lab),
      lessons: () => lessonsFor(lab),
      inside: isApp ? undefined : lessonInside(lab),
    }),
    start: () => lab.getAttribute("start") ?? "",
  });
}

/** The class is made here, because there is no HTMLElement to extend in Node. */
export function defineElement(): void {
  if (customElements.get(TAG)) return;

  class Lab extends HTMLElement implements LikelihoodLabElement {
    static readonly observedAttributes = [...SETTING_NAMES, ...OPTION_NAMES];

    readonly #frame = make("div", { class: "frame" });
    /** Attributes that have changed since the widget last saw them. */
    readonly #changed = new Set<string>();
    /** It outlasts the widget, for when the element is put back or the core has failed. */
    #session: Session | undefined;
    #widget: Widget | undefined;
    #result: Result | null = null;
    #lastFailure = -Infinity;
    #connection: AbortController | undefined;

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

    connectedCallback(): void {
      if (this.#connection) return;
      const { signal } = (this.#connection = new AbortController());
      this.dataset.state = "running";
      fitToSlide(this, this.#frame, signal);
      const start = async (): Promise<void> => {
        const session = (this.#session ??= sessionOf(this));
        if (this.#result === null) this.#changed.clear();
        await Promise.all([loadCore(), loadFonts(), pageIsParsed(), session.load()]);
        // In two tasks, since the core's code is compiled as it is first used.
        const widget = this.#build(session);
        await nextTask();
        if (signal.aborted) widget.dispose();
        else if (!widget.signal.aborted) this.#open(widget, session);
      };
      start().catch((error: unknown) => {
        this.#giveUp(error instanceof Error ? error.message : String(error));
      });
    }

    disconnectedCallback(): void {
      // An element that is only being moved is connected again by then.
      queueMicrotask(() => {
        if (this.isConnected) return;
        this.#connection?.abort();
        this.#connection = undefined;
        this.#close();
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

    #build(session: Session): Widget {
      // Another widget's failure restarts this one too, but does not count against it.
      let hasFailed = false;
      const recover = (error: unknown): void => {
        if (widget.signal.aborted) return;
        const connection = this.#connection;
        session.save();
        this.#widget = undefined;
        widget.dispose();
        void nextTask().then(() => {
          if (connection === this.#connection) this.#reopen(session, error, hasFailed);
        });
      };
      const widget: Widget = new Widget(this.hasAttribute("app"), {
        onState: (state) => {
          session.onState(state);
          return lectern.show(state);
        },
        onStatus: (status) => (this.dataset.state = status),
        onShown: (state) => {
          session.onShown(state);
          lectern.onShown();
        },
        onResult: (result) => {
          this.#result = result;
          this.dispatchEvent(new CustomEvent("result", { detail: result, bubbles: true }));
        },
        onFailure: (error) => {
          restartIfTrap(error);
          hasFailed = true;
          queueMicrotask(() => {
            recover(error);
          });
        },
        onPageHide: session.save,
      });
      const lectern = new Lectern(this, widget, () => session.sources);
      onCoreFailure(recover, widget.signal);
      return widget;
    }

    #open(widget: Widget, session: Session): void {
      this.#widget = widget;
      this.#frame.replaceChildren(widget.element);
      const isResumed = session.attach(widget.store, widget.signal);
      if (isResumed) this.#applyChanges();
      else this.#changed.clear();
    }

    #close(): void {
      const widget = this.#widget;
      this.#widget = undefined;
      widget?.dispose();
    }

    /** Builds the widget again, from the last settings that worked and with the user's data. */
    #reopen(session: Session, error: unknown, isOwnFailure: boolean): void {
      const isRepeat = isOwnFailure && performance.now() - this.#lastFailure < RECOVERY_MS;
      if (isOwnFailure) this.#lastFailure = performance.now();
      if (isRepeat) {
        this.#giveUp(`Likelihood Lab has stopped, and the page needs reloading. ${String(error)}`);
        return;
      }
      const widget = this.#build(session);
      this.#open(widget, session);
      widget.notice.show([
        `Something went wrong, so this has started again from the same settings. ${String(error)}`,
      ]);
    }

    #giveUp(message: string): void {
      this.#frame.replaceChildren(make("p", { class: "failure", role: "alert" }, message));
      this.dataset.state = "error";
    }

    #applyChanges(): void {
      if (!this.#widget || this.#changed.size === 0) return;
      const names = [...this.#changed];
      this.#changed.clear();
      this.#session?.onAttributes(names);
    }
  }

  customElements.define(TAG, Lab);
}
