/** The scene tabs and the panel of controls. */

import { type Control, type Place, READING_NAMES } from "../generated/catalog.js";
import { Actions } from "./actions.js";
import type { Appearance } from "./appearance.js";
import { DataField } from "./data/field.js";
import { make, setText } from "./dom.js";
import type { Field } from "./field.js";
import { makeField } from "./fields.js";
import type { Store } from "../state/store.js";

export class Controls {
  readonly tabs = make("nav", { "aria-label": "Scenes" });
  readonly panel = make("section", { class: "panel", "aria-label": "Controls" });
  readonly actions: Actions;
  readonly #store: Store;
  readonly #summary = make("summary");
  readonly #places: Record<Place, HTMLElement> = {
    tabs: this.tabs,
    main: make("div", { class: "fields" }),
    more: make("div", { class: "fields" }),
  };
  readonly #more = make("details", {}, this.#summary, this.#places.more);
  /** A field is kept for as long as its row stays the same, and so keeps the focus. */
  #fields = new Map<string, Field>();

  constructor(store: Store) {
    this.#store = store;
    this.actions = new Actions(store);
    this.panel.append(this.#places.main, this.actions.element, this.#more);
  }

  /** The box for data, if it is on show. */
  get data(): DataField | undefined {
    return [...this.#fields.values()].find((field) => field instanceof DataField);
  }

  /** Enters what has been typed in any number box but this one. */
  enterTyped(except: EventTarget | undefined): void {
    for (const field of [...this.#fields.values()]) field.enterTyped?.(except);
  }

  update({ controls: listed, hasTabs, hasTools, isCovered }: Appearance): void {
    const { run } = this.#store;
    const controls = run.controls();
    const refused = run
      .problems()
      .map((problem) => problem.settings)
      .flat();
    const shown = listed
      ? pick(controls, listed)
      : controls.filter((control) => isOffered(control, hasTabs));

    const fields = new Map<string, Field>();
    const placed: Record<Place, HTMLElement[]> = { tabs: [], main: [], more: [] };
    for (const control of shown) {
      const key = identity(control);
      const field = this.#fields.get(key) ?? makeField(control, this.#store);
      field.update(control, refused.includes(control.name));
      field.element.inert = isCovered && !["data", ...READING_NAMES].includes(control.name);
      fields.set(key, field);
      placed[control.place].push(field.element);
    }
    this.#fields = fields;
    for (const place of ["tabs", "main", "more"] as const)
      arrange(this.#places[place], placed[place]);

    this.actions.update(controls);
    const hasActions = this.actions.isUsable && (listed?.includes("actions") ?? true);
    const symbols = shown
      .filter(({ place }) => place === "more")
      .map(({ symbol, name }) => symbol || name);
    setText(
      this.#summary,
      `More: ${symbols.slice(0, 4).join(", ")}${symbols.length > 4 ? "…" : ""}`,
    );
    this.actions.element.hidden = !hasActions;
    this.actions.element.inert = isCovered;
    this.#more.hidden = symbols.length === 0;
    this.tabs.hidden = placed.tabs.length === 0;
    this.panel.hidden = !hasActions && !(hasTools && !hasTabs) && placed.main.length === 0;
  }
}

/** A menu of one is left out, unless it says how the data are read. */
function isOffered({ name, place, input }: Control, hasTabs: boolean): boolean {
  const hasChoice = input.kind !== "choice" || input.choices.length > 1;
  return place === "tabs" ? hasTabs : hasChoice || READING_NAMES.includes(name);
}

/** The listed controls that this scene has, in the listed order and all in view. */
function pick(controls: Control[], names: readonly string[]): Control[] {
  // The data come with the controls that say how they are read.
  const followers = controls
    .filter(({ name, place }) => READING_NAMES.includes(name) && place === "main")
    .map(({ name }) => name);
  const withFollowers = names.flatMap((name) => (name === "data" ? [name, ...followers] : [name]));
  const listed = [...new Set(withFollowers)].flatMap((name) =>
    controls.filter((control) => control.name === name),
  );
  return listed.map((control) =>
    control.place === "more" ? { ...control, place: "main" } : control,
  );
}

function identity({ name, label, place, input }: Control): string {
  return JSON.stringify([
    name,
    label,
    place,
    input.kind === "choice" ? input.choices : input.kind === "number" && input.stops.length > 1,
  ]);
}

/** Moves as few children as it can, since a moved element loses the focus. */
function arrange(parent: HTMLElement, children: HTMLElement[]): void {
  for (const child of [...parent.children]) {
    if (!children.includes(child as HTMLElement)) child.remove();
  }
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}
