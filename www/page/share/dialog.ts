/** The one dialog for links, embed code and files. */

import { generate } from "lean-qr/nano";

import { ask } from "../../engine/reader.js";
import type { Control, Excerpt } from "../../generated/catalog.js";
import { valueOf } from "../../state/pairs.js";
import { openDialog } from "../dialog.js";
import { button, make, setText } from "../dom.js";
import { embedCode, frameCode, link, savedPage, type Shared } from "./addresses.js";
import { copyable, offer } from "./outputs.js";
import { gif, png, svg, type Sweep } from "./pictures.js";

/** Mail programs and servers cut longer links short. */
const MOST_LINKED_DATA = 6000;
/** A longer link makes a code too fine to scan across a room. */
const MOST_QR_CHARACTERS = 700;

/** `current` is asked at each use, since the run behind it may be replaced. */
export function openShare(parent: HTMLElement, current: () => Shared): void {
  openDialog(parent, "Share", (signal) => {
    const columns = make("div", { class: "columns" }, "Reading the data…");
    const fill = (own: Own): void => {
      if (!signal.aborted)
        columns.replaceChildren(addresses(current, own), files(current, own, signal));
    };
    const { data, run } = current().setup;
    if (!data || !run.takesData) fill(undefined);
    else if (run.isFaulty) fill("faulty");
    else
      ask(data, { kind: "excerpt", settings: run.chosen() }).then(fill, (error: unknown) => {
        setText(columns, String(error));
      });
    return [columns];
  });
}

/** Of the user's data, only what is being tested can leave, and only while it is on screen. */
type Own = Excerpt | "faulty" | undefined;

const FAULTY = "Your data have a fault, so they are left out. Mend it to share them.";

function addresses(current: () => Shared, own: Own): HTMLElement {
  const [section, outputs] = [make("div"), make("div", { class: "stack" })];
  const include = make("input", { type: "checkbox" });
  const refresh = (): void => {
    const shared = current();
    const withData = include.checked && typeof own === "object" ? own.settings : undefined;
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
  if (own === "faulty") {
    section.append(make("p", { class: "caveat" }, FAULTY));
  } else if (own) {
    include.disabled = (valueOf(own.settings, "data")?.length ?? 0) > MOST_LINKED_DATA;
    include.addEventListener("change", refresh);
    const words = include.disabled
      ? "Your data are too long for a link, and are left out. Save one HTML file."
      : `Include my data in the link and the embed code: ${own.contents}`;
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

function files(current: () => Shared, own: Own, signal: AbortSignal): HTMLElement {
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
      const making = (latest = new AbortController());
      signal.addEventListener("abort", () => {
        making.abort();
      });
      const save = async (): Promise<void> => {
        const made = await content(current(), making.signal);
        making.signal.throwIfAborted();
        const file = typeof made === "string" ? new Blob([made], { type }) : made;
        output.replaceChildren(...(await offer(`likelihood-lab.${ending}`, file, making.signal)));
        setText(status, "");
      };
      output.replaceChildren();
      save().catch((error: unknown) => {
        if (!making.signal.aborted)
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
  const excerpt = typeof own === "object" ? own : undefined;
  const offline = row(
    "Offline, as it is now",
    maker("Save as one HTML file", "html", "text/html", (shared) =>
      savedPage(shared, excerpt?.settings),
    ),
  );
  if (own === "faulty") return make("div", { class: "stack" }, ...offline, status, output);
  const warning = excerpt && `It holds your data: ${excerpt.contents}. The figure shows them too.`;
  return make(
    "div",
    { class: "stack" },
    ...offline,
    ...(warning ? [make("p", { class: "caveat" }, warning)] : []),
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
