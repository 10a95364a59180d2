// What the page needs of the browser: its clipboard, downloads, small settings and a guard on taps.

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Says whether it did. Safari copies only within a tap, so a text that is yet to come is promised now.
 * @param {string | Promise<string>} text
 */
export async function copy(text) {
  try {
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else {
      const blob = text.then((words) =>
        words ? new Blob([words], { type: "text/plain" }) : Promise.reject(),
      );
      blob.catch(() => {}); // If there is no clipboard, nothing else waits for it.
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    }
    return true;
  } catch {
    // A phone on plain HTTP has no clipboard API.
    const value = await text;
    if (!value) return false;
    const focused = document.activeElement;
    const box = Object.assign(document.createElement("textarea"), { value, className: "unseen" });
    document.body.append(box);
    box.select();
    const isCopied = document.execCommand("copy");
    box.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    return isCopied;
  }
}

/** @type {Map<string, string>} */
const unsaved = new Map();

/** This browser's own settings. If its storage is off or full, they are only forgotten on reload. */
export const kept = {
  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      unsaved.set(key, JSON.stringify(value));
    }
  },
};

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 20;
/** @type {{ time: number, x: number, y: number, pressed: Element | null } | null} */
let lastTap = null;

/** The second half of a double tap would land on whatever has moved under the finger. @param {MouseEvent} event */
function ignoreDoubleTap(event) {
  if (!event.detail) return; // It came from a key.
  const pressed = /** @type {Element} */ (event.target).closest("button");
  const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, pressed };
  const isSecond =
    lastTap?.pressed &&
    tap.time - lastTap.time < DOUBLE_TAP_MS &&
    Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PIXELS;
  if (isSecond && !(pressed === lastTap?.pressed && pressed?.hasAttribute("data-repeats"))) {
    event.preventDefault();
    event.stopPropagation();
  } else lastTap = tap;
}

addEventListener("click", ignoreDoubleTap, { capture: true });
