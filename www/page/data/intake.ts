/** Files that are dropped, text that is pasted and tally keys that are pressed, outside the box. */

import { OwnData } from "../../engine/own-data.js";
import { DATA_SCENES } from "../../generated/catalog.js";
import { entered } from "../../state/data.js";
import { withoutLesson } from "../../state/lesson.js";
import { edited } from "../../state/state.js";
import { deckOf, isTextBox } from "../host/deck.js";
import { readFile } from "./read-file.js";
import type { Widget } from "../widget.js";

/** `area` is the widget, or the whole page if the widget fills it. */
export function takeInData(
  lab: HTMLElement,
  area: HTMLElement,
  widget: Widget,
  isShown: () => boolean,
): void {
  const { store, controls, signal } = widget;
  const open = (data: OwnData): void => {
    // Whatever is on show has no place for the data, and that includes a lesson's step.
    if (!controls.data)
      store.apply(edited(withoutLesson(store.state), [["scene", DATA_SCENES[0]]]));
    store.apply(entered(store.state, data, "new"));
  };
  const onFile = (event: DragEvent): void => {
    const takesFiles = widget.appearance.hasTabs || controls.data !== undefined;
    if (!takesFiles || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) readFile(file, store, widget.element, open);
  };
  area.addEventListener("dragover", onFile, { signal });
  area.addEventListener("drop", onFile, { signal });

  const isElsewhere = (event: Event): boolean => {
    const path = event.composedPath();
    return isTextBox(path[0]) || path.some((node) => node instanceof HTMLDialogElement);
  };
  const onKey = (event: KeyboardEvent): void => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    const press = isPlain && !isElsewhere(event) ? controls.data?.tallyKey(event.key) : undefined;
    if (!press) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // Speaker view follows whichever copy is in use.
    area.dispatchEvent(new Event("tally"));
    if (!event.repeat) press();
  };
  area.addEventListener("keydown", onKey, { signal });
  // On its slide the tally needs no focus, or H would reach the deck and turn back.
  const onDeckKey = (event: KeyboardEvent): void => {
    const isAimless = event.target === document.body || event.target === deckOf(lab);
    if (isAimless && deckOf(lab) && isShown() && isInView(lab)) onKey(event);
  };
  window.addEventListener("keydown", onDeckKey, { signal, capture: true });

  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && controls.data && !isElsewhere(event)) open(new OwnData(text));
  };
  area.addEventListener("paste", onPaste, { signal });
}

function isInView(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  const [across, down] = [x + width / 2, y + height / 2];
  return across > 0 && across < innerWidth && down > 0 && down < innerHeight;
}
