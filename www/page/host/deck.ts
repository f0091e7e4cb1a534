/** Sharing the keyboard, the clicker and the pointer with a deck, from inside it or from an iframe. */

const DECKS = ".reveal, [data-marpit-svg], .marpit, .remark-container, .slidev-page";
const PAGE_KEYS = ["PageUp", "PageDown"];
const STEPPING = /^(Arrow.*|Home|End)$/;
/** These mean something to the browser or to a control, and nothing to a deck. */
const NEVER_PASSED = /^(Tab|Enter|Shift|Control|Alt|Meta)$/;

export const isFramed = (): boolean => window.parent !== window;

export const deckOf = (element: Element): Element | null => element.closest(DECKS);

/** A frame cannot see its host, so it takes that for a deck. */
export function isInDeck(element: Element): boolean {
  return isFramed() || deckOf(element) !== null;
}

/** reveal.js tells each frame when its slide comes and goes. */
export function onSlideChange(listener: (isShown: boolean) => void, signal: AbortSignal): void {
  const onMessage = ({ data, source }: MessageEvent): void => {
    if (source === parent && (data === "slide:start" || data === "slide:stop"))
      listener(data === "slide:start");
  };
  window.addEventListener("message", onMessage, { signal });
}

export function isTextBox(target: EventTarget | undefined): boolean {
  return target instanceof Element && target.matches("textarea, [type=text]");
}

/** Whether the focused control itself does something with the key. */
export function isUsedByControl(event: KeyboardEvent): boolean {
  const path = event.composedPath();
  const target = path[0];
  if (PAGE_KEYS.includes(event.key) || !(target instanceof Element)) return false;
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
export function shareKeys(
  area: HTMLElement,
  lab: HTMLElement,
  hasTally: () => boolean,
  signal: AbortSignal,
): void {
  const isGuest = isFramed() && !deckOf(lab);
  let isInReveal = false;
  onSlideChange((isShown) => {
    isInReveal = true;
    // Otherwise the deck would get the tally's keys, and H would turn the slide.
    if (isShown && hasTally()) window.focus();
    else if (document.hasFocus()) parent.focus();
  }, signal);

  const onKey = (event: KeyboardEvent): void => {
    const [isUsed, isPageKey] = [isUsedByControl(event), PAGE_KEYS.includes(event.key)];
    if (isUsed) event.stopPropagation();
    if (isUsed || event.type !== "keydown") return;
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
    // The clicker must not move a slider, or choose from a menu.
    const isOnControl = (event.composedPath()[0] as Element).matches("input, select, textarea");
    if (isPageKey && isOnControl) event.preventDefault();
    const isForDeck = isPageKey || (isInReveal && isPlain && !NEVER_PASSED.test(event.key));
    if (!isGuest || !isForDeck) return;
    // reveal.js and Quarto act on this message. Other hosts get the next press.
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- The message takes no other code.
    parent.postMessage(JSON.stringify({ method: "triggerKey", args: [event.keyCode] }), "*");
    if (!(isInReveal && hasTally())) parent.focus();
  };
  for (const type of ["keydown", "keypress", "keyup"] as const)
    area.addEventListener(type, onKey, { signal });
}

/** Keeps drags and scrolling from the deck, and gives the keys back once the pointer is done. */
export function sharePointer(
  widget: HTMLElement,
  lab: HTMLElement,
  isInLesson: () => boolean,
  signal: AbortSignal,
): void {
  const passive = { signal, passive: true };
  // A drag on a control is not a swipe to the next slide.
  const keepDrag = (event: Event): void => {
    if ((event.target as Element).closest(".panel, .knob, dialog")) event.stopPropagation();
  };
  for (const type of ["pointerdown", "touchstart"])
    widget.addEventListener(type, keepDrag, passive);

  // Marp turns the slide on the wheel, and cannot see what scrolls inside a shadow root.
  const keepWheel = (event: Event): void => {
    const path = event.composedPath();
    if (path.slice(0, path.indexOf(lab) + 1).some(takesWheel)) event.stopPropagation();
  };
  widget.addEventListener("wheel", keepWheel, passive);

  // A control that kept the focus would take the arrows that a clicker sends.
  let isByPointer = false;
  widget.addEventListener("pointerdown", () => (isByPointer = true), { signal, capture: true });
  widget.addEventListener("keydown", () => (isByPointer = false), { signal, capture: true });
  const giveKeysBack = (hasChosen: boolean): void => {
    const focused = lab.shadowRoot?.activeElement as HTMLElement | null;
    if (!isByPointer || isTextBox(focused ?? undefined) || widget.querySelector("dialog[open]"))
      return;
    if (!(isInDeck(lab) || isInLesson()) || (focused?.matches("select") && !hasChosen)) return;
    const isGuest = isFramed() && !deckOf(lab) && !document.fullscreenElement;
    const leaves = isGuest && !widget.querySelector(".tally:not([hidden])");
    if (leaves || focused?.matches("input, select")) focused?.blur();
    if (leaves) parent.focus();
  };
  // After the control's own handlers, and after a label has passed the focus on.
  for (const type of ["click", "change"])
    widget.addEventListener(type, () => setTimeout(giveKeysBack, 0, type === "change"), { signal });
}

function takesWheel(node: EventTarget): boolean {
  if (!(node instanceof Element)) return false;
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = node;
  const overflows = scrollHeight > clientHeight || scrollWidth > clientWidth;
  return (
    node.matches("dialog, .panel") || (overflows && getComputedStyle(node).overflowY === "auto")
  );
}
