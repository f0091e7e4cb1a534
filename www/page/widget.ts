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
}

/** Between paints that only add trials. Painting every frame would take a core from the workers. */
const PROGRESS_PAINT_MS = 45;

export class Widget {
  readonly element: HTMLElement;
  readonly store: Store;
  readonly #host: Host;
  readonly #controls: Controls;
  readonly #chart: ChartView;
  readonly #words = new WordsView();
  readonly #notice = new Notice();
  readonly #progress: ProgressView;
  readonly #lifetime = new AbortController();
  readonly #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  #appearance: Appearance;
  #frame: number | undefined;
  #lastPaint = 0;
  #hasNewResult = false;

  constructor(host: Host, appearance: Appearance) {
    const { signal } = this.#lifetime;
    this.#host = host;
    this.#appearance = appearance;
    this.store = new Store({
      onBusy: () => {
        this.#host.onState("running");
        this.element.classList.add("reading-data");
      },
      onSettings: () => {
        this.#showSettings();
      },
      onTrials: () => {
        this.#showTrials();
      },
      onFailure: (error) => {
        this.#fail(error);
      },
    });
    this.#controls = new Controls(this.store);
    this.#chart = new ChartView(this.store, this.redraw, signal);
    this.#progress = new ProgressView(() => {
      this.#controls.actions.pause();
      this.store.stop();
    });
    this.#chart.element.append(this.#notice.element);
    const stage = make(
      "section",
      { class: "stage" },
      this.#words.header,
      this.#chart.element,
      this.#words.footer,
    );
    this.element = make(
      "div",
      { class: "lab" },
      this.#controls.tabs,
      stage,
      this.#controls.panel,
      this.#progress.element,
    );

    this.#listenForData(appearance.hasTabs ? document.documentElement : this.element);
    const sizes = new ResizeObserver(this.redraw);
    sizes.observe(this.#chart.element);
    // Zooming, and a deck's rescaling, change the pixel density and fire only this.
    window.addEventListener("resize", this.redraw, { signal });
    this.#prefersDark.addEventListener("change", this.redraw, { signal });
    signal.addEventListener("abort", () => {
      sizes.disconnect();
    });
  }

  /** Takes effect with the next change of settings. */
  set appearance(appearance: Appearance) {
    this.#appearance = appearance;
  }

  readonly redraw = (): void => {
    if (this.#lifetime.signal.aborted) return;
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      try {
        this.#paint();
      } catch (error) {
        this.#fail(error);
      }
    });
  };

  dispose(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#controls.actions.pause();
    this.#lifetime.abort();
    this.store.dispose();
    this.element.remove();
  }

  /** Files are dropped, and tally keys pressed, anywhere within `area`. */
  #listenForData(area: HTMLElement): void {
    const { signal } = this.#lifetime;
    const takeFile = (event: DragEvent): void => {
      const canTake = this.#controls.data !== undefined || this.#appearance.hasTabs;
      if (!canTake || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const file = event.dataTransfer.files[0];
      if (event.type !== "drop" || !file) return;
      if (!this.#controls.data) this.store.edit([["scene", "data"]]);
      this.#controls.data?.open(file);
    };
    area.addEventListener("dragover", takeFile, { signal });
    area.addEventListener("drop", takeFile, { signal });
    const tally = (event: KeyboardEvent): void => {
      const isTyping = (event.composedPath()[0] as Element).matches("textarea, [type=text]");
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
      if (isTyping || !isPlain || !this.#controls.data?.press(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    area.addEventListener("keydown", tally, { signal });
    const paste = (event: ClipboardEvent): void => {
      const text = event.clipboardData?.getData("text/plain");
      if (text && !(event.composedPath()[0] as Element).matches("textarea, [type=text]"))
        this.#controls.data?.paste(text);
    };
    area.addEventListener("paste", paste, { signal });
  }

  #showSettings(): void {
    const { run } = this.store;
    this.element.classList.remove("reading-data");
    this.element.classList.toggle("stale", this.store.shown !== this.store.setup);
    this.#controls.update(this.#appearance);
    this.#notice.show([
      ...run.problems().map((problem) => problem.message),
      ...this.#appearance.problems,
    ]);
    this.#progress.restart(run.finished, this.redraw);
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

  #paint(): void {
    const { run, isRunning } = this.store;
    const { theme } = this.#appearance;
    const isDark = theme === "dark" || (theme === "auto" && this.#prefersDark.matches);
    this.element.classList.toggle("dark", isDark);
    const { words, settled } = this.#chart.draw(isDark);
    this.#words.update(words, settled && !isRunning);
    this.#progress.update(run.finished, run.target);
    this.#lastPaint = performance.now();
    if (!settled) this.redraw();
    if (!this.#hasNewResult) return;
    this.#hasNewResult = false;
    if (!isRunning) this.#host.onState("done");
    this.#host.onResult(this.store.shown.result());
  }

  #fail(error: unknown): void {
    this.#notice.show([
      `Something went wrong, and this picture may be out of date. ${String(error)}`,
    ]);
    this.#host.onState("error");
  }
}
