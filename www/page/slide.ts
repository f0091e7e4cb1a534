/** Telling a slider's own gestures from a swipe that only scrolls past it. */

/** A finger has shown where it is going once it has moved this far, in pixels. */
const SLOP = 8;

/**
 * Calls `onMove` for each new position. A browser moves the thumb as soon as a finger lands, so a
 * touch counts only once it goes sideways or lifts where it landed. Otherwise `undo` is called.
 */
export function onSlide(
  slider: HTMLInputElement,
  undo: () => void,
  onMove: (isDragged: boolean) => void,
): void {
  let gesture: "keys" | "dragging" | "undecided" | "scrolling" = "keys";
  let [start, hasMoved] = [{ x: 0, y: 0 }, false];
  const decide = (decided: "dragging" | "scrolling"): void => {
    if (gesture !== "undecided") return;
    gesture = decided;
    if (decided === "scrolling") undo();
    else if (hasMoved) onMove(true);
  };
  slider.addEventListener("keydown", () => (gesture = "keys"));
  slider.addEventListener("pointerdown", ({ pointerType, screenX, screenY }) => {
    gesture = pointerType === "mouse" ? "dragging" : "undecided";
    [start, hasMoved] = [{ x: screenX, y: screenY }, false];
  });
  slider.addEventListener("pointermove", ({ screenX, screenY }) => {
    const [across, down] = [Math.abs(screenX - start.x), Math.abs(screenY - start.y)];
    if (Math.max(across, down) > SLOP) decide(across > down ? "dragging" : "scrolling");
  });
  slider.addEventListener("pointerup", () => {
    decide("dragging");
  });
  slider.addEventListener("pointercancel", () => {
    decide("scrolling");
  });
  // A screen reader moves the thumb with no key and no pointer.
  for (const type of ["touchend", "touchcancel"])
    slider.addEventListener(type, () => (gesture = gesture === "scrolling" ? "keys" : gesture));
  slider.addEventListener("input", () => {
    if (gesture === "undecided") hasMoved = true;
    else if (gesture === "scrolling") undo();
    else onMove(gesture === "dragging");
  });
}
