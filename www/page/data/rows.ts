/** The elements of the data table's rows. Each cell knows its row and column. */

import type { CellView, ColumnView, RowView, TableView } from "../../generated/catalog.js";
import { button, make } from "../dom.js";

/** Row −1 is that of the headings, and column −1 that of the lines' numbers. */
export interface Position {
  row: number;
  column: number;
}

export const idOf = ({ row, column }: Position): string => `cell_${String(row)}_${String(column)}`;

export function positionOf(target: EventTarget | null): Position | undefined {
  const [, row, column] = (target as Element).closest("[id^=cell_]")?.id.split("_") ?? [];
  return row === undefined ? undefined : { row: Number(row), column: Number(column) };
}

const ROLES = { values: "tested", counts: "counts" };

/** These buttons do nothing themselves: the table hears the click. */
function cellButton(label: string, attributes: Record<string, string>): HTMLElement {
  return button(label, () => undefined, { tabindex: "-1", ...attributes });
}

export function headingRow({ columns, moreColumns }: TableView): HTMLElement {
  const heading = ({ name, kind, unit, role }: ColumnView, column: number): HTMLElement => {
    const about = [unit || kind, ...(role ? [ROLES[role]] : [])].join(", ");
    const chooser = cellButton(name, {
      title: `${name}: ${about}`,
      "aria-pressed": String(role === "values"),
    });
    chooser.append(make("small", {}, about));
    const id = idOf({ row: -1, column });
    return make("th", { id, scope: "col", class: `${kind} ${role ?? ""}` }, chooser);
  };
  const corner = make("th", { id: idOf({ row: -1, column: -1 }), scope: "col" }, "Line");
  const more = moreColumns > 0 ? [make("th", {}, `and ${String(moreColumns)} more`)] : [];
  return make("tr", { "aria-rowindex": "1" }, corner, ...columns.map(heading), ...more);
}

export function dataRow(
  { line, state, cells }: RowView,
  row: number,
  columns: ColumnView[],
  lineAbove?: number,
): HTMLElement {
  const number = line.toLocaleString("en");
  const toggle = cellButton("", {
    role: "checkbox",
    "aria-label": `Use line ${number}`,
    "aria-checked": String(state === "data"),
    title: state === "data" ? "Leave this row out" : "Take this row in",
  });
  const header = make(
    "th",
    { id: idOf({ row, column: -1 }), scope: "row" },
    ...(state === "text" ? [] : [toggle]),
    // The items of a list share a line.
    make("span", {}, line === lineAbove ? "" : number),
  );
  const isWhole = state === "comment" || state === "text";
  const cell = ({ text, isMissing, isFaulty }: CellView, column: number): HTMLElement => {
    const { kind = "", role = "" } = isWhole ? {} : (columns[column] ?? {});
    const remark =
      state !== "data" ? "set aside" : isFaulty ? "faulty" : isMissing ? "missing" : "";
    const element = make(
      "td",
      { id: idOf({ row, column }), class: `${kind} ${role ?? ""}`, title: text },
      make("span", {}, text),
    );
    if (isWhole) element.colSpan = columns.length;
    if (isFaulty) element.ariaInvalid = "true";
    if (remark)
      element.append(
        make(
          "span",
          { class: remark === "missing" && !text ? "gap" : "unseen" },
          text ? ` (${remark})` : remark,
        ),
      );
    element.classList.toggle("missing", isMissing);
    return element;
  };
  return make("tr", { class: state, "aria-rowindex": String(row + 2) }, header, ...cells.map(cell));
}
