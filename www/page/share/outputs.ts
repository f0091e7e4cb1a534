/** Showing what was made. A sandbox blocks downloads and the clipboard, so each can also be selected. */

import { button, make, setText } from "../dom.js";

/** A text box is slow with more than this. */
const MOST_SHOWN = 2e6;

export function copyable(label: string, text: string, rows = 2): HTMLElement {
  const box = make("textarea", { readonly: "", rows: String(rows), "aria-label": label }, text);
  const copy = button(
    "Copy",
    () => {
      box.select();
      // Outside a secure context there is no clipboard at all.
      Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .then(
          () => {
            setText(copy, "Copied");
          },
          () => {
            setText(copy, "Now press Ctrl+C");
          },
        );
    },
    { "aria-live": "polite" },
  );
  box.addEventListener("focus", () => {
    box.select();
  });
  return make("div", { class: "copyable" }, make("h3", {}, label), copy, box);
}

/** Starts the download, and returns the file to look at. Its address lasts until `signal` aborts. */
export async function offer(name: string, file: Blob, signal: AbortSignal): Promise<HTMLElement[]> {
  const href = URL.createObjectURL(file);
  signal.addEventListener("abort", () =>
    setTimeout(() => {
      URL.revokeObjectURL(href);
    }, 60_000),
  );
  const link = make("a", { href, download: name }, name);
  link.click();
  const isPicture = file.type.startsWith("image/");
  const advice = isPicture ? "drag the picture out" : "copy the text";
  const size = `${Math.ceil(file.size / 1000).toLocaleString("en")} kB`;
  const line = make("p", {}, link, ` (${size}). If nothing was saved, ${advice}.`);
  if (isPicture) {
    const image = make("img", { src: href, alt: "The exported figure" });
    // A Content-Security-Policy may forbid the preview, though not the download.
    image.addEventListener("error", () => {
      image.remove();
      line.replaceChildren(link, ` (${size}).`);
    });
    return [line, image];
  }
  return file.size > MOST_SHOWN ? [line] : [line, copyable(name, await file.text(), 6)];
}
