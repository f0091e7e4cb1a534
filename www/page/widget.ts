/** A live widget: wires the store to the controls, chart and words, with one paint to a frame. */

import type { Result } from "../generated/catalog.js";
import type { Appearance } from "./appearance.js";
import { ChartView } from "./chart-view.js";
import { Controls } from "./controls.js";
import { make } from "./dom.js";
import { Notice, ProgressView } from "./status-view.js";
import { Store } from "./store.js";
import { WordsView } from "./words-view.js";

export type State = "running" | "done" | "error";

export interface Host {
  onState: (state: State) => void;
  onSettings: () => void;
  /** Called after the paint that shows it. */
  onResult: (result: Result) => void;
  /** The core has failed, and nothing that it holds can be trusted. */
  onFailure: (error: unknown) => void;
}

/** Between paints that only add trials. Painting every frame would take a core from the workers. */
const PROGRESS_PAINT_MS = 45;
/** The most that one widget may hold up printing. */
const PRINT_MS = 4000;

export class Widget {
  readonly element: HTMLElement;
  /** Holds the scene tabs, and has room for more. */
  readonly top: HTMLElement;
  readonly store: Store;
  readonly controls: Controls;
  readonly chart: ChartView;
  readonly notice = new Notice();
  readonly #host: Host;
  readonly #words: WordsView;
  readonly #progress: ProgressView;
  readonly #lifetime = new AbortController();
  readonly #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  /** Takes effect with the next change of settings. */
  appearance: Appearance;
  #frame: number | undefined;
  #lastPaint = 0;
  #hasNewResult = false;

  constructor(host: Host, appearance: Appearance) {
    const { signal } = this;
    this.#host = host;
    this.appearance = appearance;
    this.store = new Store({
      onBusy: () => {
        host.onState("running");
        this.element.classList.add("reading-data");
      },
      onSettings: () => {
        this.#showSettings();
      },
      onTrials: () => {
        this.#showTrials();
      },
      onFailure: host.onFailure,
    });
    this.controls = new Controls(this.store);
    this.chart = new ChartView(this.store, this.redraw, signal);
    this.#words = new WordsView(appearance.hasTabs);
    this.#progress = new ProgressView(() => {
      this.controls.actions.pause();
      this.store.stop();
    });
    this.chart.element.append(this.notice.element);
    const stage = make(
      "section",
      { class: "stage" },
      this.#words.header,
      this.chart.element,
      this.#words.footer,
    );
    this.top = make("div", { class: "top" }, this.controls.tabs);
    this.element = make(
      "div",
      { class: "lab" },
      this.top,
      stage,
      this.controls.panel,
      this.#progress.element,
    );

    const sizes = new ResizeObserver(this.redraw);
    sizes.observe(this.chart.element);
    // Zooming, and a deck's rescaling, change the pixel density and fire only this.
    window.addEventListener("resize", this.redraw, { signal });
    this.#prefersDark.addEventListener("change", this.redraw, { signal });
    const finish = (): void => {
      this.store.finishNow(PRINT_MS);
      this.#paint(true);
    };
    window.addEventListener("beforeprint", finish, { signal });
    // This fires once the page has its printed layout.
    matchMedia("print").addEventListener(
      "change",
      () => {
        this.#paint(true);
      },
      { signal },
    );
    signal.addEventListener("abort", () => {
      sizes.disconnect();
    });
  }

  /** Aborts when the widget is disposed of. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  get isDark(): boolean {
    const { theme } = this.appearance;
    return theme === "dark" || (theme === "auto" && this.#prefersDark.matches);
  }

  /** A hidden widget does no more than a moment's work. */
  set isShown(isShown: boolean) {
    if (!isShown) this.controls.actions.pause();
    this.store.isPaused = !isShown;
    this.#progress.restart(this.redraw);
    if (isShown) this.redraw();
  }

  readonly redraw = (): void => {
    if (this.signal.aborted) return;
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.#paint(false);
    });
  };

  dispose(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.controls.actions.pause();
    this.element.remove();
    this.#lifetime.abort();
    this.store.dispose();
  }

  #showSettings(): void {
    const { run } = this.store;
    this.element.classList.remove("reading-data");
    this.element.classList.toggle("stale", this.store.shown !== this.store.setup);
    this.controls.update(this.appearance);
    this.notice.show([
      ...run.problems().map((problem) => problem.message),
      ...this.appearance.problems,
    ]);
    this.#progress.restart(this.redraw);
    this.#hasNewResult = true;
    this.#host.onState("running");
    this.#host.onSettings();
    this.redraw();
  }

  #showTrials(): void {
    this.#hasNewResult = true;
    if (!this.store.isRunning || performance.now() - this.#lastPaint > PROGRESS_PAINT_MS)
      this.redraw();
  }

  #paint(isAtOnce: boolean): void {
    if (!this.store.hasSettings) return;
    try {
      const { run, isRunning } = this.store;
      this.element.classList.toggle("dark", this.isDark);
      const { words, settled } = this.chart.draw(this.isDark, isAtOnce);
      this.#words.update(words, settled && !isRunning && !this.element.matches(".covered"));
      this.#progress.update(run.finished, run.target);
      this.#lastPaint = performance.now();
      if (!settled) this.redraw();
      if (!this.#hasNewResult) return;
      this.#hasNewResult = false;
      if (!isRunning) this.#host.onState("done");
      this.#host.onResult(this.store.shown.result());
    } catch (error) {
      this.#host.onFailure(error);
    }
  }
}
