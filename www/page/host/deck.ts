/** Sharing the keyboard and the clicker with a slide deck, from inside it or from an iframe. */

const DECKS = ".reveal, [data-marpit-svg], .marpit, .remark-container, .slidev-page";
const PAGE_KEYS: Record<string, number> = { PageUp: 33, PageDown: 34 };
const STEPPING = /^(Arrow.*|Home|End)$/;

export const isFramed = (): boolean => window.parent !== window;

/** A frame cannot see its host, so it takes that for a deck. */
export function isInDeck(element: Element): boolean {
  return isFramed() || element.closest(DECKS) !== null;
}

export function isTextBox(target: EventTarget | undefined): boolean {
  return target instanceof Element && target.matches("textarea, [type=text]");
}

/** Whether the focused control itself does something with the key. */
export function isUsedByControl(event: KeyboardEvent): boolean {
  const path = event.composedPath();
  const target = path[0];
  if (event.key in PAGE_KEYS || !(target instanceof Element)) return false;
  if (
    isTextBox(target) ||
    target.matches("select") ||
    path.some((node) => node instanceof HTMLDialogElement)
  )
    return true;
  if (target.matches("[type=range], [type=radio]") && STEPPING.test(event.key)) return true;
  return (
    target.matches("button, summary, [type=radio], [type=checkbox]") &&
    [" ", "Enter"].includes(event.key)
  );
}

/** `area` is the widget, or the whole page if the widget fills it. */
export function shareKeys(area: HTMLElement, lab: HTMLElement, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    const code = PAGE_KEYS[event.key];
    if (isUsedByControl(event)) event.stopPropagation();
    if (!code || event.type !== "keydown") return;
    // The clicker must not move a slider, or choose from a menu.
    const isOnControl = (event.composedPath()[0] as Element).matches("input, select, textarea");
    if (isOnControl) event.preventDefault();
    if (!isFramed() || lab.closest(DECKS)) return;
    // reveal.js and Quarto act on this message. Other hosts get the next press.
    parent.postMessage(JSON.stringify({ method: "triggerKey", args: [code] }), "*");
    parent.focus();
  };
  for (const type of ["keydown", "keypress", "keyup"] as const)
    area.addEventListener(type, onKey, { signal });

  // A drag on a control is not a swipe to the next slide.
  const keepDrag = (event: Event): void => {
    if ((event.composedPath()[0] as Element).closest(".panel, .knob, dialog"))
      event.stopPropagation();
  };
  for (const type of ["pointerdown", "touchstart"])
    area.addEventListener(type, keepDrag, { signal, passive: true });
}

/** In a frame, hands the keyboard back once the pointer has done with a control. */
export function returnFocus(widget: HTMLElement, lab: HTMLElement, signal: AbortSignal): void {
  if (!isFramed() || lab.closest(DECKS)) return;
  const onClick = ({ target, detail }: MouseEvent): void => {
    const stillNeedsKeys = (target as Element).closest(
      "textarea, [type=text], select, label[for], .tally, dialog",
    );
    if (
      detail === 0 ||
      stillNeedsKeys ||
      widget.querySelector("dialog[open]") ||
      document.fullscreenElement
    )
      return;
    (lab.shadowRoot?.activeElement as HTMLElement | null)?.blur();
    parent.focus();
  };
  // After the control's own handlers, and after a label has passed the focus on.
  widget.addEventListener(
    "click",
    (event) => setTimeout(onClick, 0, { target: event.target, detail: event.detail }),
    { signal },
  );
}
