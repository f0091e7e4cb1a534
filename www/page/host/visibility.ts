/** Whether a widget is on a slide that is showing. Being scrolled out of view does not hide it. */

import { isFramed, onSlideChange } from "./deck.js";

/** A slide that fades in is still wholly clear when its class changes. */
const RECHECK_MS = [60, 1000];

export class Visibility {
  isShown: boolean;
  readonly #element: Element;
  readonly #onChange: () => void;
  /** What a frame can learn of its host. */
  readonly #frame = { isInView: true, isStopped: false };
  #timers: number[] = [];

  constructor(element: Element, onChange: () => void, signal: AbortSignal) {
    this.#element = element;
    this.#onChange = onChange;
    this.isShown = this.#look();
    const changes = new MutationObserver(this.#checkSoon);
    for (const node of lineage(element))
      changes.observe(node, { attributeFilter: ["class", "style", "hidden", "open"] });
    const views = new IntersectionObserver((entries) => {
      this.#frame.isInView = !isFramed() || entries.some((entry) => entry.isIntersecting);
      this.#checkSoon();
    });
    views.observe(document.documentElement);
    const sizes = new ResizeObserver(this.#checkSoon);
    sizes.observe(element);
    onSlideChange((isShown) => {
      this.#frame.isStopped = !isShown;
      this.#check();
    }, signal);
    signal.addEventListener("abort", () => {
      for (const observer of [changes, views, sizes]) observer.disconnect();
      this.#timers.forEach(clearTimeout);
    });
  }

  #look(): boolean {
    // Safari has had `checkVisibility` only since 17.4.
    const isVisible =
      this.#element.clientWidth > 0 &&
      getComputedStyle(this.#element).visibility === "visible" &&
      !lineage(this.#element).some(hidesItsContent);
    return isVisible && this.#frame.isInView && !this.#frame.isStopped;
  }

  readonly #check = (): void => {
    if (this.isShown === this.#look()) return;
    this.isShown = !this.isShown;
    this.#onChange();
  };

  readonly #checkSoon = (): void => {
    this.#check();
    this.#timers.forEach(clearTimeout);
    this.#timers = RECHECK_MS.map((delay) => window.setTimeout(this.#check, delay));
  };
}

/** The element and its ancestors, through any shadow roots. */
function lineage(element: Element): Element[] {
  const { parentElement, parentNode } = element;
  const parent = parentNode instanceof ShadowRoot ? parentNode.host : parentElement;
  return parent ? [element, ...lineage(parent)] : [element];
}

function hidesItsContent(element: Element): boolean {
  const { opacity, contentVisibility } = getComputedStyle(element);
  return (
    opacity === "0" || contentVisibility === "hidden" || element.matches("details:not([open])")
  );
}
