/** The canvas: its size and sharpness, its draggable knobs, and reading values off it. */

import { release } from "../engine/load.js";
import type { Drawn, Knob } from "../generated/catalog.js";
import { Chart } from "../generated/core.js";
import { make, setText } from "./dom.js";
import { isFramed } from "./host/deck.js";
import type { Store } from "../state/store.js";

/** Axes cover about two thirds of their way in this time. */
const EASE_MS = 55;
const FRAME_MS = 1000 / 60;
/** Past this many pixels a canvas is slow to fill, and no sharper to the eye. */
const MOST_PIXELS = 12e6;

export class ChartView {
  readonly #canvas = make("canvas", { role: "img" });
  readonly #reading = make("div", { class: "reading", hidden: "", "aria-hidden": "true" });
  readonly element = make("div", { class: "chart" }, this.#canvas, this.#reading);
  readonly #chart = new Chart(this.#canvas);
  readonly #knobs: HTMLElement[] = [];
  #drawnKnobs: Knob[] = [];
  readonly #store: Store;
  readonly #redraw: () => void;
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #pointer: [number, number] | undefined;
  /** When axes that were still moving were last drawn. */
  #easingSince: number | undefined;

  constructor(store: Store, redraw: () => void, signal: AbortSignal) {
    this.#store = store;
    this.#redraw = redraw;
    const track = (event: PointerEvent): void => {
      this.#pointer =
        event.type === "pointerleave" && event.pointerType !== "touch"
          ? undefined
          : this.#locate(event);
      this.#showReading();
    };
    for (const type of ["pointermove", "pointerdown", "pointerleave"] as const) {
      this.#canvas.addEventListener(type, track, { signal });
    }
    signal.addEventListener("abort", () => {
      release(this.#chart);
    });
  }

  /** Keeps the curves that are on show as ghosts, or lets them go. */
  pin(isPinned: boolean): void {
    if (isPinned) this.#chart.pin(this.#store.shown.run);
    else this.#chart.unpin();
    this.#redraw();
  }

  /** For print the axes do not ease, and the picture is finer. */
  draw(isDark: boolean, isForPrint: boolean): Drawn {
    const { clientWidth: width, clientHeight: height } = this.element;
    // A slide deck enlarges its slides by a transform, which the pixel ratio does not include.
    const enlargement =
      width > 0 ? Math.max(this.element.getBoundingClientRect().width / width, 1) : 1;
    // From inside a frame that transform cannot be seen at all.
    const least = isForPrint || isFramed() ? 2 : 0;
    const wanted = Math.max((devicePixelRatio * Math.round(enlargement * 20)) / 20, least);
    const density = Math.min(wanted, Math.sqrt(MOST_PIXELS / (width * height)));
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    if (this.#canvas.width !== across) this.#canvas.width = across;
    if (this.#canvas.height !== down) this.#canvas.height = down;

    const now = performance.now();
    const ease =
      this.#calm.matches || isForPrint
        ? 1
        : 1 - Math.exp(-(now - (this.#easingSince ?? now - FRAME_MS)) / EASE_MS);
    const em = parseFloat(getComputedStyle(this.element).fontSize) || 16;
    const drawn = this.#chart.draw(this.#store.shown.run, density, em, isDark, ease);
    this.#easingSince = drawn.settled ? undefined : now;
    this.#canvas.setAttribute("aria-label", drawn.words.description);
    this.element.style.setProperty("--stacked", String(drawn.stacked));
    this.#placeKnobs(drawn.knobs);
    this.#showReading();
    return drawn;
  }

  /** In the chart's own pixels, whatever transform it is under. */
  #locate({ clientX, clientY }: PointerEvent): [number, number] {
    const { left, top, width } = this.element.getBoundingClientRect();
    const scale = this.element.clientWidth / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }

  #showReading(): void {
    const lines = this.#pointer ? this.#chart.read(...this.#pointer) : [];
    this.#reading.hidden = lines.length === 0;
    if (!this.#pointer || this.#reading.hidden) return;
    const [x, y] = this.#pointer;
    setText(this.#reading, lines.join("\n"));
    this.#reading.classList.toggle("leftward", x > this.element.clientWidth / 2);
    moveTo(this.#reading, x, y);
  }

  #placeKnobs(knobs: Knob[]): void {
    this.#drawnKnobs = knobs;
    this.#knobs.forEach((element, index) => (element.hidden = index >= knobs.length));
    knobs.forEach(({ setting, x, y, drag }, index) => {
      const element = this.#knobs[index] ?? this.#addKnob();
      Object.assign(element.dataset, { setting, drag });
      moveTo(element, x, y);
    });
  }

  /** An invisible target over the painted knob. Its keyboard twin is the setting's slider. */
  #addKnob(): HTMLElement {
    const knob = make("div", { class: "knob" });
    knob.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      knob.setPointerCapture(event.pointerId);
      this.#pointer = undefined;
      // The targets of close knobs overlap.
      const [left, top] = this.#locate(event);
      const distances = this.#drawnKnobs.map(({ x, y }) => Math.hypot(x - left, y - top));
      this.#chart.grab(distances.indexOf(Math.min(...distances)));
    });
    knob.addEventListener("pointermove", (event) => {
      const edits = this.#chart.drag(this.#store.shown.run, ...this.#locate(event));
      if (edits.length > 0) this.#store.edit(edits);
    });
    knob.addEventListener("lostpointercapture", () => {
      this.#chart.release();
      this.#redraw();
    });
    this.#knobs.push(knob);
    this.element.append(knob);
    return knob;
  }
}

function moveTo({ style }: HTMLElement, x: number, y: number): void {
  style.left = `${String(x)}px`;
  style.top = `${String(y)}px`;
}
