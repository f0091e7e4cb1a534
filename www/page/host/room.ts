/** Fitting a widget into the room that its slide leaves, beside a heading or another widget. */

import { deckOf } from "./deck.js";

/** Less room than this holds no chart, so the slide may as well overflow. */
const LEAST_ROOM = 240;

const frames = new WeakMap<Element, HTMLElement>();

export function fitToSlide(lab: HTMLElement, frame: HTMLElement, signal: AbortSignal): void {
  if (!deckOf(lab)) return;
  frames.set(lab, frame);
  frame.classList.add("on-slide");
  const fit = (): void => {
    const slide = lab.closest<HTMLElement>("section, .remark-slide-content, .slidev-page");
    if (slide && lab.clientWidth > 0 && !document.fullscreenElement) fitWidgets(slide);
  };
  // What is observed must not be resized from within the observer.
  const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const element of [lab, ...(lab.closest("section")?.children ?? [])]) sizes.observe(element);
  window.addEventListener("beforeprint", fit, { signal });
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    frame.classList.remove("on-slide");
    frame.style.removeProperty("--room");
  });
}

/** Makes every widget as tall as the slide, and shares the overflow out among their rows. */
function fitWidgets(slide: HTMLElement): void {
  const style = getComputedStyle(slide);
  // A slide of reveal.js is only as tall as its content.
  const height = parseFloat(style.getPropertyValue("--slide-height")) || slide.clientHeight;
  const padding = parseFloat(style.paddingTop) + parseFloat(style.paddingBottom);
  const labs = [...slide.querySelectorAll("likelihood-lab")];
  for (const lab of labs) frames.get(lab)?.style.setProperty("min-height", `${String(height)}px`);
  const rows = new Set(labs.map((lab) => Math.round(lab.getBoundingClientRect().top / 100))).size;
  const excess = (contentHeight(slide) + padding - height) / rows;
  const rooms = labs.map((lab) => Math.max(Math.floor(lab.offsetHeight - excess), LEAST_ROOM));
  labs.forEach((lab, index) => {
    frames.get(lab)?.style.removeProperty("min-height");
    frames.get(lab)?.style.setProperty("--room", `${String(rooms[index])}px`);
  });
}

/** In the slide's own pixels, with margins, and without headers and notes that float over it. */
function contentHeight(slide: HTMLElement): number {
  const scale = slide.getBoundingClientRect().width / slide.offsetWidth;
  const edges = [...slide.children].flatMap((child) => {
    const { position, marginTop, marginBottom } = getComputedStyle(child);
    const { top, bottom } = child.getBoundingClientRect();
    if (position === "absolute" || position === "fixed" || top === bottom) return [];
    return [top / scale - parseFloat(marginTop), bottom / scale + parseFloat(marginBottom)];
  });
  return edges.length > 0 ? Math.max(...edges) - Math.min(...edges) : 0;
}
