/** The data as they were read: a grid in which to choose a column, mend a cell or leave out a row. */

import { OwnData } from "../../engine/own-data.js";
import { ask } from "../../engine/reader.js";
import { READING_NAMES, type TableEdit, type TableView } from "../../generated/catalog.js";
import { entered, type Entry, undone } from "../../state/data.js";
import { only, type Pairs } from "../../state/pairs.js";
import type { Store } from "../../state/store.js";
import { make } from "../dom.js";
import { dataRow, headingRow, idOf, type Position, positionOf } from "./rows.js";
import { RowWindow } from "./window.js";

interface Source {
  data: OwnData;
  settings: Pairs;
}

export class DataTable {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #head = make("thead");
  readonly #body = make("tbody");
  readonly #grid = make(
    "table",
    {
      role: "grid",
      tabindex: "0",
      "aria-label": "Table",
      "aria-description":
        "Arrows move. Enter mends a cell or chooses a column. Delete leaves a row out.",
    },
    this.#head,
    this.#body,
  );
  readonly #window = new RowWindow(this.#grid, () => {
    this.#fetch();
  });
  #source: Source | undefined;
  /** With the source that it is of. */
  #shown: { source: Source; view: TableView } | undefined;
  #isFetching = false;
  #cursor: Position = { row: 0, column: 0 };
  #editor: HTMLInputElement | undefined;
  /** Whether the next data come from an edit here, so that the table stays where it is. */
  #isMending = false;
  #mending = Promise.resolve<number | undefined>(undefined);
  /** What to do once the window has the cursor's row. */
  #onArrival: (() => void) | undefined;

  constructor(store: Store) {
    this.#store = store;
    this.element = this.#window.element;
    this.#grid.addEventListener("click", ({ target }) => {
      const position = positionOf(target);
      if (!position || target === this.#editor) return;
      this.#moveTo(position);
      if (position.column >= 0 || (target as Element).closest("button")) this.#activate();
    });
    this.#grid.addEventListener("keydown", (event) => {
      if (event.target === this.#editor || !this.#press(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /** A string is the text of an example. */
  show(content: OwnData | string): void {
    const old = this.#source;
    const settings = only(this.#store.state.shown.settings, ["scene", "model", ...READING_NAMES]);
    const isSame =
      old && (typeof content === "string" ? old.data.content === content : old.data === content);
    if (isSame && JSON.stringify(old.settings) === JSON.stringify(settings)) return;
    const data = typeof content === "string" ? new OwnData(content) : content;
    this.#source = { data: isSame ? old.data : data, settings };
    this.#fetch();
  }

  /** Opens a new last row for typing. */
  addRow(): void {
    const view = this.#shown?.view;
    if (!view) return;
    const column = Math.max(
      view.columns.findIndex(({ role }) => role === "values"),
      0,
    );
    const index = view.columns[column]?.index ?? 0;
    void this.#mend({ row: view.rowCount, cell: [index, ""] }).then((row) => {
      if (row === undefined) return;
      this.#cursor = { row, column };
      // The new row and its value are undone together.
      this.#onArrival = this.#edit.bind(this, "", "typing");
    });
  }

  #fetch(): void {
    const [source, shown, wanted] = [this.#source, this.#shown, this.#window.wanted];
    if (!source || this.#isFetching || (source === shown?.source && wanted === undefined)) return;
    this.#isFetching = true;
    const first = wanted ?? shown?.view.first ?? 0;
    ask(source.data, { kind: "view", settings: source.settings, first, count: this.#window.size })
      .then((view) => {
        this.#isFetching = false;
        this.#render(source, view);
        this.#fetch();
      })
      // The same failure has reached the store, which reads the same data.
      .catch(() => (this.#isFetching = false));
  }

  #render(source: Source, view: TableView): void {
    const before = this.#shown;
    const { columns, rows, first, rowCount, fault, start } = view;
    this.#editor?.blur();
    this.#shown = { source, view };
    this.#grid.ariaRowCount = String(rowCount + 1);
    this.#head.replaceChildren(headingRow(view));
    this.#body.replaceChildren(
      ...rows.map((row, index) => dataRow(row, first + index, columns, rows[index - 1]?.line)),
    );
    this.#window.place(first, rowCount);

    if (this.#onArrival) {
      this.#window.reveal(this.#cursor.row);
    } else if (source !== before?.source && !this.#isMending) {
      const hasGrown = before !== undefined && rowCount === before.view.rowCount + 1;
      const column = Math.max(
        columns.findIndex(({ role }) => role === "values"),
        0,
      );
      this.#cursor = { row: fault ?? (hasGrown ? rowCount - 1 : start), column };
      this.#window.reveal(this.#cursor.row, fault === null && !hasGrown);
      this.#revealColumn();
    }
    this.#isMending &&= source === before?.source;
    const onArrival = this.#markCursor() ? this.#onArrival : undefined;
    if (onArrival) this.#onArrival = undefined;
    onArrival?.();
  }

  #cellAt({ row, column }: Position): HTMLElement | null {
    const find = (position: Position): HTMLElement | null =>
      this.#grid.querySelector(`#${idOf(position)}`);
    // A row of text has one cell, across all the columns.
    return find({ row, column }) ?? find({ row, column: 0 });
  }

  /** Whether the cursor's cell is in the window. */
  #markCursor(): boolean {
    const cell = this.#cellAt(this.#cursor);
    this.#grid.querySelector(".cursor")?.classList.remove("cursor");
    cell?.classList.add("cursor");
    if (cell) this.#grid.setAttribute("aria-activedescendant", cell.id);
    else this.#grid.removeAttribute("aria-activedescendant");
    return cell !== null;
  }

  #revealColumn(): void {
    const [box, cell] = [this.element, this.#cellAt({ row: -1, column: this.#cursor.column })];
    if (!cell) return;
    const gutter =
      this.#cursor.column < 0 ? 0 : (this.#cellAt({ row: -1, column: -1 })?.offsetWidth ?? 0);
    const least = cell.offsetLeft + cell.offsetWidth - box.clientWidth;
    box.scrollLeft = Math.min(Math.max(box.scrollLeft, least), cell.offsetLeft - gutter);
  }

  #moveTo({ row, column }: Position): void {
    const view = this.#shown?.view;
    if (!view) return;
    const within = (index: number, count: number): number =>
      Math.max(Math.min(index, count - 1), -1);
    this.#cursor = { row: within(row, view.rowCount), column: within(column, view.columns.length) };
    this.#window.reveal(Math.max(this.#cursor.row, 0));
    this.#revealColumn();
    this.#markCursor();
    this.#fetch();
  }

  /** Whether the key was the table's. Page keys are the clicker's, unless the table is enlarged. */
  #press({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const [{ row, column }, isCommand] = [this.#cursor, ctrlKey || metaKey];
    const page = this.element.closest("dialog") ? this.#window.rowsInView : 0;
    const moves: Record<string, Position> = {
      ArrowUp: { row: row - 1, column },
      ArrowDown: { row: row + 1, column },
      ArrowLeft: { row, column: column - 1 },
      ArrowRight: { row, column: column + 1 },
      Home: isCommand ? { row: 0, column } : { row, column: 0 },
      End: isCommand ? { row: Infinity, column } : { row, column: Infinity },
      ...(page > 0 && {
        PageUp: { row: row - page, column },
        PageDown: { row: row + page, column },
      }),
    };
    if (altKey) return false;
    else if (moves[key]) this.#moveTo(moves[key]);
    else if (isCommand && key === "z") this.#store.apply(undone(this.#store.state));
    else if (isCommand) return false;
    else if (["Enter", "F2", " "].includes(key)) this.#activate();
    else if (key === "Delete") this.#toggleRow();
    else if (key.length === 1 && row >= 0 && column >= 0) this.#edit(key);
    else return false;
    return true;
  }

  #activate(): void {
    const { row, column } = this.#cursor;
    const setting = this.#shown?.view.columns[column]?.setting;
    if (row >= 0 && column < 0) this.#toggleRow();
    else if (row >= 0) this.#edit();
    else if (setting !== undefined) this.#store.edit([["column", setting]]);
  }

  #toggleRow(): void {
    const [{ row }, view] = [this.#cursor, this.#shown?.view];
    const state = view?.rows[row - view.first]?.state;
    if (state === "summary") this.#store.edit([["summaries", "keep"]]);
    else if (state === "data" || state === "comment") void this.#mend({ row, cell: null });
  }

  /** Opens the cursor's cell, with its text or with what was just typed. */
  #edit(typed?: string, entry: Entry = "mending"): void {
    const [{ row, column }, view, element] = [
      this.#cursor,
      this.#shown?.view,
      this.#cellAt(this.#cursor),
    ];
    const [shownRow, shownColumn] = [view?.rows[row - view.first], view?.columns[column]];
    const cell = shownRow?.cells[column];
    const hasCells = shownRow?.state === "data" || shownRow?.state === "summary";
    if (!element || !cell || !shownColumn || !hasCells || cell.isCut) return;

    const name = `${shownColumn.name}, line ${String(shownRow.line)}`;
    const editor = (this.#editor = make("input", {
      type: "text",
      "aria-label": name,
      spellcheck: "false",
    }));
    editor.value = typed ?? cell.text;
    const close = (saves: boolean): void => {
      if (this.#editor !== editor) return;
      this.#editor = undefined;
      editor.remove();
      if (saves && editor.value !== cell.text)
        void this.#mend({ row, cell: [shownColumn.index, editor.value] }, entry);
    };
    editor.addEventListener("blur", () => {
      close(true);
    });
    editor.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      // Escape would also close the enlarged table.
      event.preventDefault();
      event.stopPropagation();
      close(event.key === "Enter");
      this.#grid.focus({ preventScroll: true });
    });
    element.append(editor);
    editor.focus({ preventScroll: true });
    if (typed === undefined) editor.select();
  }

  /** Edits wait their turn, so that each is made on the text that the last one left. Gives its row. */
  #mend(edit: TableEdit, entry: Entry = "mending"): Promise<number | undefined> {
    const apply = async (): Promise<number | undefined> => {
      const [source, { shown }] = [this.#source, this.#store.state];
      if (!source) return undefined;
      const data = shown.data ?? source.data;
      const settings = only(shown.settings, ["scene", "model", ...READING_NAMES]);
      const edited = await ask(data, { kind: "edited", settings, edit });
      const { state } = this.#store;
      if (state.shown.data !== shown.data) return undefined;
      this.#isMending = true;
      this.#store.apply(entered(state, new OwnData(edited.text), entry, edited.settings));
      return edited.row;
    };
    return (this.#mending = this.#mending.then(apply).catch(() => undefined));
  }
}
