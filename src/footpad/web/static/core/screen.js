// Drawing the page, and the state that is not worth an address: folds, half-typed text and messages.
import { patch } from "./dom.js";

export const passing = {
  /** Folds that the DM has opened or closed. @type {Record<string, boolean>} */
  folds: {},
  /** Text in a box that has not been committed yet, by the box's id. @type {Record<string, string>} */
  typing: {},
  /** The latest message of each part of the page. @type {Record<string, Message | undefined>} */
  messages: {},
};

/** @typedef {{ text: string, notes?: string[], isBad?: boolean, buttons?: [string, () => unknown][] }} Message */

/** @type {() => unknown[]} */
let view = () => [];
let isDue = false;
let isDrawing = false;
/** The control that was last used. It is kept still while what is above it changes. @type {Element | null} */
let inUse = null;

function draw() {
  if (!isDue || isDrawing) return;
  [isDue, isDrawing] = [false, true];
  const top = () => (inUse?.isConnected ? inUse.getBoundingClientRect().top : null);
  const before = top();
  try {
    patch(/** @type {Node} */ (document.getElementById("page")), view());
  } finally {
    isDrawing = false;
  }
  const after = top();
  if (before !== null && after !== null && before < innerHeight && scrollY) scrollBy(0, after - before);
}

export function redraw() {
  isDue = true;
  queueMicrotask(draw);
}

/** @param {() => unknown[]} page */
export function show(page) {
  view = page;
  redraw();
}

/** Draw now, since a phone opens its keyboard only within the tap. @param {string} id */
export function focusOn(id) {
  isDue = true;
  draw();
  document.getElementById(id)?.focus({ preventScroll: true });
}

export function scrollToTop() {
  inUse = null;
  scrollTo(0, 0);
}

/** @param {string} part @param {Message | string} [message] A bare text is a fault. Nothing clears it. */
export function say(part, message) {
  passing.messages[part] = typeof message === "string" ? { text: message, isBad: true } : message;
  redraw();
}

for (const type of ["input", "click"]) {
  const remember = (/** @type {Event} */ { target }) =>
    (inUse = target instanceof Element && target.closest(".inputs, .results") ? target : null);
  addEventListener(type, remember, { capture: true });
}
