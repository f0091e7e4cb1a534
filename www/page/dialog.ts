/** A modal dialog. It lies in the top layer, where a deck's scaling cannot reach it. */

import { button, make } from "./dom.js";

/** It is removed when it closes, and its signal then aborts. */
export function openDialog(
  parent: HTMLElement,
  title: string,
  fill: (signal: AbortSignal) => Node[],
): HTMLDialogElement {
  const lifetime = new AbortController();
  const dialog = make("dialog", { "aria-label": title });
  const close = button(
    "×",
    () => {
      dialog.close();
    },
    { "aria-label": "Close" },
  );
  dialog.append(
    make("div", { class: "top" }, make("h2", {}, title), close),
    ...fill(lifetime.signal),
  );
  dialog.addEventListener("close", () => {
    lifetime.abort();
    dialog.remove();
  });
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
