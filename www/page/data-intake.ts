/** Files that are dropped, text that is pasted and tally keys that are pressed, outside the box. */

import type { DataField } from "./data-field.js";
import { isTextBox } from "./host/deck.js";

/** `field` gives the box if it is on show. For a file it may first bring the box on show. */
export function takeInData(
  area: HTMLElement,
  field: (isForFile: boolean) => DataField | undefined,
  takesFiles: () => boolean,
  signal: AbortSignal,
): void {
  const onFile = (event: DragEvent): void => {
    if (!takesFiles() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) field(true)?.open(file);
  };
  area.addEventListener("dragover", onFile, { signal });
  area.addEventListener("drop", onFile, { signal });

  const isElsewhere = (event: Event): boolean => {
    const path = event.composedPath();
    return isTextBox(path[0]) || path.some((node) => node instanceof HTMLDialogElement);
  };
  const onKey = (event: KeyboardEvent): void => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (isElsewhere(event) || !isPlain || !field(false)?.press(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  area.addEventListener("keydown", onKey, { signal });
  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !isElsewhere(event)) field(false)?.paste(text);
  };
  area.addEventListener("paste", onPaste, { signal });
}
