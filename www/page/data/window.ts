/** A scrolling box over any number of rows, of which only a window is in the page. */

import { make } from "../dom.js";

/** Rows kept ready above and below those in view. Each costs layout when the data change. */
const SPARE_ROWS = 6;
/** Browsers lay out nothing much taller. Past it, a pixel of scrolling moves the rows further. */
const TALLEST = 6e6;

export class RowWindow {
  readonly element: HTMLElement;
  readonly #extent = make("div", { class: "extent" });
  readonly #table: HTMLTableElement;
  #rowCount = 0;
  #first = 0;

  constructor(table: HTMLTableElement, onScroll: () => void) {
    this.#table = table;
    this.#extent.append(table);
    this.element = make("div", { class: "sheet" }, this.#extent);
    const update = (): void => {
      this.place(this.#first, this.#rowCount);
      onScroll();
    };
    this.element.addEventListener("scroll", update);
    new ResizeObserver(() => requestAnimationFrame(update)).observe(this.element);
  }

  /** The first row of a window around those in view, or undefined if the present one will do. */
  get wanted(): number | undefined {
    // Safari scrolls past the top.
    const [top, inView] = [Math.max(Math.floor(this.#top), 0), Math.ceil(this.#rowsInView)];
    const [end, held] = [Math.min(top + inView + 1, this.#rowCount), this.#table.tBodies[0]?.rows];
    const isCovered = this.#first <= top && end <= this.#first + (held?.length ?? 0);
    return isCovered ? undefined : Math.max(top - SPARE_ROWS, 0);
  }

  /** How many rows a window should have. */
  get size(): number {
    return this.rowsInView + 2 * SPARE_ROWS;
  }

  get rowsInView(): number {
    return Math.max(Math.floor(this.#rowsInView), 1);
  }

  /** The table now holds the rows from `first` on. */
  place(first: number, rowCount: number): void {
    [this.#first, this.#rowCount] = [first, rowCount];
    const height = this.#headHeight + Math.min(rowCount * this.#rowHeight, TALLEST);
    this.#extent.style.height = `${String(height)}px`;
    const offset = this.element.scrollTop + (first - this.#top) * this.#rowHeight;
    this.#table.style.top = `${String(offset)}px`;
  }

  /** Scrolls as little as it takes, or else puts the row at the top. */
  reveal(row: number, isAtTop = false): void {
    const top = isAtTop ? row : Math.min(row, Math.max(this.#top, row + 1 - this.#rowsInView));
    // Where one pixel is worth more than a row's height, rounding must err towards the row.
    const round = top > this.#top ? Math.ceil : Math.floor;
    if (top !== this.#top) this.element.scrollTop = round(top * this.#pixelsPerRow);
    this.place(this.#first, this.#rowCount);
  }

  get #rowHeight(): number {
    const body = this.#table.tBodies[0];
    const height = body ? parseFloat(getComputedStyle(body).height) / body.rows.length : NaN;
    return height > 0 && height < Infinity ? height : 24;
  }

  get #headHeight(): number {
    return this.#table.tHead?.offsetHeight ?? 0;
  }

  get #rowsInView(): number {
    return Math.max(this.element.clientHeight - this.#headHeight, 0) / this.#rowHeight;
  }

  get #pixelsPerRow(): number {
    const [rowHeight, inView] = [this.#rowHeight, this.#rowsInView];
    if (this.#rowCount * rowHeight <= TALLEST) return rowHeight;
    return (TALLEST - inView * rowHeight) / (this.#rowCount - inView);
  }

  /** The row at the top of the box, with its fraction. */
  get #top(): number {
    return this.element.scrollTop / this.#pixelsPerRow;
  }
}
