/** The one dialog for links, embed code and files. */

import { generate } from "lean-qr/nano";

import type { Control } from "../../generated/catalog.js";
import { openDialog } from "../dialog.js";
import { button, make, setText } from "../dom.js";
import { embedCode, frameCode, link, ownText, savedPage, type Shared } from "./addresses.js";
import { copyable, offer } from "./outputs.js";
import { gif, png, svg, type Sweep } from "./pictures.js";

/** Mail programs and servers cut longer links short. */
const MOST_LINKED_DATA = 6000;
/** A longer link makes a code too fine to scan across a room. */
const MOST_QR_CHARACTERS = 700;

/** `current` is asked at each use, since the run behind it may be replaced. */
export function openShare(parent: HTMLElement, current: () => Shared): void {
  openDialog(parent, "Share", (signal) => [
    make("div", { class: "columns" }, addresses(current), files(current, signal)),
  ]);
}

function addresses(current: () => Shared): HTMLElement {
  const [section, outputs] = [make("div"), make("div", { class: "stack" })];
  const [data, include] = [ownText(current().setup), make("input", { type: "checkbox" })];
  const refresh = (): void => {
    const [shared, withData] = [current(), include.checked];
    const address = link(shared, withData);
    const hosted = address?.startsWith("http") ? address : undefined;
    outputs.replaceChildren(
      address
        ? copyable("Link", address)
        : make(
            "p",
            {},
            "For a link, give this element a home attribute: the address of likelihood-lab.html.",
          ),
      hosted
        ? qrCode(hosted)
        : make(
            "p",
            { class: "note" },
            "Once the page is on a web server, there is a QR code here too.",
          ),
      copyable("Embed as an element", embedCode(shared, withData)),
      ...(address ? [copyable("Embed as an iframe", frameCode(address))] : []),
    );
  };
  if (data !== undefined) {
    include.disabled = data.length > MOST_LINKED_DATA;
    include.addEventListener("change", refresh);
    const words = include.disabled
      ? "Your data are too long for a link. Save one HTML file."
      : "Include my data in the link and the embed code";
    section.append(make("label", { class: "check" }, include, words));
  }
  refresh();
  section.append(outputs);
  return section;
}

/** A click enlarges it to fill the screen. */
function qrCode(address: string): HTMLElement {
  if (address.length > MOST_QR_CHARACTERS)
    return make("p", { class: "note" }, "This link is too long for a QR code.");
  const draw = (): HTMLElement => {
    const canvas = make("canvas", {
      class: "qr",
      role: "img",
      "aria-label": "QR code of the link",
    });
    generate(address).toCanvas(canvas, { on: [0, 0, 0, 255], off: [255, 255, 255, 255] });
    return canvas;
  };
  const enlarge = button("Fill the screen", () => {
    openDialog(row.closest(".lab") ?? row, "Scan to open", () => [draw()]).classList.add("large");
  });
  const row = make("div", { class: "code" }, draw(), enlarge);
  return row;
}

function files(current: () => Shared, signal: AbortSignal): HTMLElement {
  const [status, output] = [make("p", { role: "status" }), make("div", { class: "stack" })];
  let latest = new AbortController();
  const maker = (
    label: string,
    ending: string,
    type: string,
    content: (shared: Shared, stop: AbortSignal) => string | Promise<Blob>,
  ): HTMLElement =>
    button(label, () => {
      latest.abort();
      const own = (latest = new AbortController());
      signal.addEventListener("abort", () => {
        own.abort();
      });
      const save = async (): Promise<void> => {
        const made = await content(current(), own.signal);
        own.signal.throwIfAborted();
        const file = typeof made === "string" ? new Blob([made], { type }) : made;
        output.replaceChildren(...(await offer(`likelihood-lab.${ending}`, file, own.signal)));
        setText(status, "");
      };
      output.replaceChildren();
      save().catch((error: unknown) => {
        if (!own.signal.aborted)
          setText(status, error instanceof Error ? error.message : String(error));
      });
    });
  const row = (title: string, ...children: Node[]): HTMLElement[] => [
    make("h3", {}, title),
    make("div", { class: "row" }, ...children),
  ];

  const { run } = current().setup;
  const [choices, sweep] = sweepChoices(run.controls());
  const showProgress = (share: number): void => {
    setText(status, `Drawing: ${String(Math.round(100 * share))}%`);
  };
  const script = (label: string, ending: string): HTMLElement =>
    maker(label, ending, "text/plain", ({ setup }) => setup.run.script(label === "R") ?? "");
  return make(
    "div",
    { class: "stack" },
    ...row("Offline, as it is now", maker("Save as one HTML file", "html", "text/html", savedPage)),
    ...row(
      "The figure",
      maker("PNG", "png", "", ({ setup, isDark }) => png(setup.run, isDark)),
      maker("SVG", "svg", "image/svg+xml", ({ setup, isDark }) => svg(setup.run, isDark)),
      // The mark at the start tells a spreadsheet that the text is UTF-8.
      maker("CSV", "csv", "text/csv", ({ setup }) => `\ufeff${setup.run.csv()}`),
    ),
    ...(choices.length > 0
      ? row(
          "A slider’s sweep",
          ...choices,
          maker("GIF", "gif", "", ({ setup, isDark }, stop) =>
            gif(setup, sweep(), isDark, stop, showProgress),
          ),
        )
      : []),
    ...(run.script(false)
      ? row("The same experiment", script("Python", "py"), script("R", "R"))
      : []),
    status,
    output,
  );
}

/** Menus for a slider and two of its stops, and a function that reads them. */
function sweepChoices(controls: Control[]): [HTMLElement[], () => Sweep] {
  const sliders = controls.flatMap(({ name, label, symbol, input }) =>
    input.kind === "number" && input.stops.length > 1
      ? [{ setting: name, title: `${label} ${symbol}`.trim(), values: input.stops }]
      : [],
  );
  const slider = make(
    "select",
    { "aria-label": "Slider to sweep" },
    ...sliders.map(({ title }) => make("option", {}, title)),
  );
  const ends = [
    make("select", { "aria-label": "From" }),
    make("select", { "aria-label": "To" }),
  ] as const;
  const chosen = (): Sweep =>
    sliders[slider.selectedIndex] ?? { setting: "", title: "", values: [] };
  const fill = (): void => {
    for (const end of ends)
      end.replaceChildren(...chosen().values.map((value) => make("option", {}, String(value))));
    ends[1].selectedIndex = ends[1].length - 1;
  };
  slider.addEventListener("change", fill);
  fill();
  const sweep = (): Sweep => {
    const [from, to] = [ends[0].selectedIndex, ends[1].selectedIndex];
    const values = chosen().values.slice(Math.min(from, to), Math.max(from, to) + 1);
    return { ...chosen(), values: from <= to ? values : values.reverse() };
  };
  return [sliders.length > 0 ? [slider, ...ends] : [], sweep];
}
