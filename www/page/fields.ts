/** Native inputs, built from rows of the table of settings. */

import type { Control, Input } from "../generated/catalog.js";
import { DataField } from "./data/field.js";
import { make, setText } from "./dom.js";
import type { Field } from "./field.js";
import { onSlide } from "./slide.js";
import type { Store } from "../state/store.js";

type Commit = (text: string) => void;
type InputOf<Kind> = Extract<Input, { kind: Kind }>;

/** So many stops from a hypothesis, a dragged truth snaps to it. Keys reach every stop. */
const SNAP_REACH = 1;

export function makeField(control: Control, store: Store): Field {
  const { input, place, name } = control;
  const commit = (text: string): void => {
    store.edit([[name, text]]);
  };
  if (input.kind === "data") return new DataField(store);
  if (input.kind === "toggle") return toggleField(control, commit);
  if (input.kind === "number") return numberField(control, input, commit);
  const isSegmented = place === "tabs" || name === "view";
  return isSegmented ? segmentedField(control, input, commit) : selectField(control, input, commit);
}

function caption({ label, symbol, name, help }: Control): HTMLLabelElement {
  return make(
    "label",
    { for: name, title: help },
    label,
    ...(symbol ? [" ", make("var", {}, symbol)] : []),
  );
}

function toggleField({ name, label, help }: Control, commit: Commit): Field {
  const box = make("input", { type: "checkbox", id: name });
  box.addEventListener("change", () => {
    commit(box.checked ? "yes" : "no");
  });
  return {
    element: make("label", { class: `field check ${name}`, title: help }, box, label),
    update({ input }) {
      box.checked = input.value === true;
    },
  };
}

function segmentedField(control: Control, { choices }: InputOf<"choice">, commit: Commit): Field {
  const radios = choices.map(([value]) =>
    make("input", { type: "radio", name: control.name, value }),
  );
  const element = make(
    "div",
    { class: "segments", role: "radiogroup", "aria-label": control.label },
    ...radios.map((radio, index) => make("label", {}, radio, choices[index]?.[1] ?? "")),
  );
  element.addEventListener("change", ({ target }) => {
    commit((target as HTMLInputElement).value);
  });
  return {
    element,
    update({ input }) {
      for (const radio of radios) radio.checked = radio.value === input.value;
    },
  };
}

function selectField(control: Control, { choices }: InputOf<"choice">, commit: Commit): Field {
  const select = make(
    "select",
    { id: control.name },
    ...choices.map(([value, label]) => make("option", { value }, label)),
  );
  select.addEventListener("change", () => {
    commit(select.value);
  });
  return {
    element: make("div", { class: `field choice ${control.name}` }, caption(control), select),
    update({ input }) {
      select.value = String(input.value);
    },
  };
}

function numberField(control: Control, initial: InputOf<"number">, commit: Commit): Field {
  const title = `${control.label} ${control.symbol}`.trim();
  const box = make("input", {
    type: "text",
    class: "box",
    name: control.name,
    autocomplete: "off",
    spellcheck: "false",
  });
  const slider = make("input", { type: "range", min: "0", id: control.name, "aria-label": title });
  const note = make("p", { class: "note" });
  const hasSlider = initial.stops.length > 1;
  if (hasSlider) box.setAttribute("aria-label", `${title}, as a number`);
  else box.id = control.name;
  let current = initial;
  let isTyping = false;

  const enterTyped = (): void => {
    if (!isTyping) return;
    isTyping = false;
    commit(box.value);
  };
  box.addEventListener("input", () => (isTyping = true));
  for (const type of ["change", "blur"]) box.addEventListener(type, enterTyped);
  const showStop = (): void => {
    slider.value = String(nearestStop(current));
  };
  onSlide(slider, showStop, (isDragged) => {
    const { stops, snaps } = current;
    const index = slider.valueAsNumber;
    const nearby = stops.slice(Math.max(index - SNAP_REACH, 0), index + SNAP_REACH + 1);
    const snap =
      isDragged && !snaps.includes(stops[index] ?? NaN)
        ? nearby.find((stop) => snaps.includes(stop))
        : undefined;
    commit(String(snap ?? stops[index]));
  });

  return {
    element: make(
      "div",
      { class: "field" },
      caption(control),
      box,
      ...(hasSlider ? [slider] : []),
      note,
    ),
    enterTyped(except) {
      if (except !== box) enterTyped();
    },
    update({ input, note: remark }, isRefused) {
      isTyping &&= input.value === current.value;
      current = input as InputOf<"number">;
      const [index, last] = [nearestStop(current), current.stops.length - 1];
      slider.max = String(last);
      showStop();
      slider.setAttribute("aria-valuetext", current.text);
      slider.style.setProperty("--filled", String(index / last));
      if (!isTyping && !(isRefused && box.value)) box.value = current.text;
      box.style.setProperty("--characters", String(box.value.length));
      box.setAttribute("aria-invalid", String(isRefused && box.value !== current.text));
      setText(note, remark);
    },
  };
}

function nearestStop({ stops, value }: InputOf<"number">): number {
  const gaps = stops.map((stop) => Math.abs(stop - value));
  return gaps.indexOf(Math.min(...gaps));
}
