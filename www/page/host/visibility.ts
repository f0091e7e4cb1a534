/** Whether a widget is on a slide that is showing. Being scrolled out of view does not hide it. */

import { isFramed } from "./deck.js";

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
    for (
      let node: Node | null = element;
      node;
      node = node instanceof ShadowRoot ? node.host : node.parentNode
    ) {
      if (node instanceof Element)
        changes.observe(node, { attributeFilter: ["class", "style", "hidden", "open"] });
    }
    const views = new IntersectionObserver((entries) => {
      this.#frame.isInView = !isFramed() || entries.some((entry) => entry.isIntersecting);
      this.#checkSoon();
    });
    views.observe(document.documentElement);
    const sizes = new ResizeObserver(this.#checkSoon);
    sizes.observe(element);
    // reveal.js tells each frame when its slide comes and goes.
    const onMessage = ({ data, source }: MessageEvent): void => {
      if (source !== parent || (data !== "slide:start" && data !== "slide:stop")) return;
      this.#frame.isStopped = data === "slide:stop";
      this.#check();
    };
    window.addEventListener("message", onMessage, { signal });
    signal.addEventListener("abort", () => {
      for (const observer of [changes, views, sizes]) observer.disconnect();
      this.#timers.forEach(clearTimeout);
    });
  }

  #look(): boolean {
    const options = { checkOpacity: true, checkVisibilityCSS: true };
    // Safari has had `checkVisibility` only since 17.4.
    const isVisible =
      (this.#element as Partial<Element>).checkVisibility?.(options) ??
      this.#element.clientWidth > 0;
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
