// Two guards against a slip of the thumb.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 20;
let lastTap = null;

// The second half of a double tap would land on whatever has moved under the finger.
addEventListener(
  "click",
  (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("button");
    if (!event.detail) return; // It came from a key.
    const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, pressed };
    const isSecond =
      lastTap?.pressed &&
      tap.time - lastTap.time < DOUBLE_TAP_MS &&
      Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PIXELS;
    if (isSecond && !(pressed === lastTap.pressed && pressed?.hasAttribute("data-repeats"))) {
      event.preventDefault();
      event.stopPropagation();
    } else lastTap = tap;
  },
  { capture: true },
);

let inUse = null;
for (const type of ["input", "click"]) {
  addEventListener(
    type,
    (/** @type {any} */ { target }) =>
      (inUse = target.closest(".inputs, .guesses, .choices, .working") && target),
    {
      capture: true,
    },
  );
}

/** Redraw without moving the control in use. Where scrolling cannot undo a move, `spacer` does. */
export function steadily(spacer, redraw) {
  const top = () => (inUse?.checkVisibility() ? inUse.getBoundingClientRect().top : null);
  const before = top() < innerHeight ? top() : null;
  spacer.style.marginBottom = "";
  redraw();
  if (before === null || top() === null) return;
  scrollBy(0, top() - before);
  const risen = before - top();
  if (risen >= 1) spacer.style.marginBottom = `${risen}px`;
}
