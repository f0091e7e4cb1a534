/** A live widget: wires the store to the controls, chart and words, with one paint to a frame. */

import type { Result } from "../generated/catalog.js";
import type { State } from "../state/state.js";
import { Store } from "../state/store.js";
import { type Appearance, readAppearance } from "./appearance.js";
import { ChartView } from "./chart-view.js";
import { Controls } from "./controls.js";
import { make } from "./dom.js";
import { Notice, ProgressView } from "./status-view.js";
import { WordsView } from "./words-view.js";

export interface Host {
  /** Called on each change of state, for how the widget is then to look. */
  onState: (state: State) => Appearance;
  onStatus: (status: "running" | "done") => void;
  /** Called once the controls show this state. */
  onShown: (state: State) => void;
  /** Called after the paint that shows it. */
  onResult: (result: Result) => void;
  /** The core has failed, and nothing that it holds can be trusted. */
  onFailure: (error: unknown) => void;
  /** The page is about to close or reload, and the state is final. */
  onPageHide: () => void;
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
  readonly notice = new Notice(({ settings }) => {
    this.store.edit(settings);
  });
  readonly #host: Host;
  readonly #words: WordsView;
  readonly #progress: ProgressView;
  readonly #lifetime = new AbortController();
  readonly #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  #appearance: Appearance;
  /** What was wrong with the latest change, besides its settings. */
  #problems: readonly string[] = [];
  #frame: number | undefined;
  #lastPaint = 0;
  #hasNewResult = false;

  constructor(isApp: boolean, host: Host) {
    const { signal } = this;
    this.#host = host;
    this.#appearance = readAppearance(() => undefined, isApp);
    this.store = new Store({
      onState: (state, problems) => {
        const known = this.#appearance.problems;
        this.#appearance = host.onState(state);
        const isNew = (problem: string): boolean => !known.includes(problem);
        this.#problems = [...this.#appearance.problems.filter(isNew), ...problems];
        this.controls.actions.onState(state);
      },
      onBusy: () => {
        host.onStatus("running");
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
    this.#words = new WordsView(isApp);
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

    // A value that was typed counts from the next gesture, and must not come back to undo it.
    const enterTyped = (event: Event): void => {
      this.controls.enterTyped(event.composedPath()[0]);
    };
    this.element.addEventListener("pointerdown", enterTyped, { signal, capture: true });
    // Play must not move what the user is holding or typing in.
    const pause = ({ target }: Event): void => {
      if ((target as Element).matches("input, textarea, .knob")) this.controls.actions.pause();
    };
    for (const type of ["pointerdown", "input"]) this.element.addEventListener(type, pause);
    const onPageHide = (event: Event): void => {
      enterTyped(event);
      host.onPageHide();
    };
    window.addEventListener("pagehide", onPageHide, { signal });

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

  get appearance(): Appearance {
    return this.#appearance;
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
    this.element.classList.toggle("covered", this.#appearance.isCovered);
    this.controls.update(this.#appearance);
    const problems = run.problems();
    this.notice.show(
      [...problems.map(({ message }) => message), ...this.#problems],
      problems.flatMap(({ answers }) => answers),
    );
    this.#progress.restart(this.redraw);
    this.#hasNewResult = true;
    this.#host.onStatus("running");
    if (!this.store.isReading) this.#host.onShown(this.store.state);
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
      this.#words.update(words, settled && !isRunning && !this.#appearance.isCovered);
      this.#progress.update(run.finished, run.target);
      this.#lastPaint = performance.now();
      if (!settled) this.redraw();
      if (!this.#hasNewResult) return;
      this.#hasNewResult = false;
      if (!isRunning) this.#host.onStatus("done");
      this.#host.onResult(this.store.shown.result());
    } catch (error) {
      this.#host.onFailure(error);
    }
  }
}
