// Drawing the page, and the state that is not worth an address: folds, half-typed text and messages.
import { patch } from "./dom.js";

/** @typedef {{ text: string, notes?: string[], isBad?: boolean, buttons?: [string, () => unknown][] }} Message */

export const transient = {
  /** Folds that the DM has opened or closed. @type {Record<string, boolean>} */
  folds: {},
  /** Text in a box that has not been committed yet, by the box's id. @type {Record<string, string>} */
  typing: {},
  /** The latest message of each part of the page. @type {Record<string, Message | undefined>} */
  messages: {},
};

/** @type {() => unknown[]} */
let describePage = () => [];
let isDue = false;
let isDrawing = false;
/** The control that was last used. It is kept still while what is above it changes. @type {Element | null} */
let inUse = null;

const topOfControlInUse = () => (inUse?.isConnected ? inUse.getBoundingClientRect().top : null);

function draw() {
  if (!isDue || isDrawing) return;
  const before = topOfControlInUse();
  isDue = false;
  isDrawing = true;
  try {
    patch(/** @type {Node} */ (document.getElementById("page")), describePage());
  } finally {
    isDrawing = false;
  }
  const after = topOfControlInUse();
  if (before === null || after === null) return;
  if (before < innerHeight && scrollY > 0) scrollBy(0, after - before);
}

export function redraw() {
  isDue = true;
  queueMicrotask(draw);
}

/** @param {string} id */
function drawNowAndFind(id) {
  isDue = true;
  draw();
  return document.getElementById(id);
}

/** @param {() => unknown[]} page */
export function show(page) {
  describePage = page;
  redraw();
}

/** This draws at once, since a phone opens its keyboard only within the tap. @param {string} id */
export function focusOn(id) {
  drawNowAndFind(id)?.focus({ preventScroll: true });
}

/** Scroll to an element, and keep it still while the answers above it arrive. @param {string} id */
export function bringIntoView(id) {
  inUse = drawNowAndFind(id);
  inUse?.scrollIntoView({ block: "start" });
}

export function scrollToTop() {
  inUse = null;
  scrollTo(0, 0);
}

/** @param {string} part @param {Message | string} [message] A bare text is a fault. Nothing clears it. */
export function say(part, message) {
  transient.messages[part] = typeof message === "string" ? { text: message, isBad: true } : message;
  redraw();
}

/** Take away every message that contains this text. @param {string} text */
export function withdraw(text) {
  for (const [part, message] of Object.entries(transient.messages)) {
    if (message?.text.includes(text)) say(part);
  }
}

/** @param {Event} event */
function rememberControl({ target }) {
  const isInTheBody = target instanceof Element && target.closest(".inputs, .results");
  inUse = isInTheBody ? target : null;
}

addEventListener("input", rememberControl, { capture: true });
addEventListener("click", rememberControl, { capture: true });
