// What the page needs of the browser: its clipboard, downloads, small settings and a guard on taps.

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Put a text on the clipboard, and resolve to whether that worked.
 * @param {string | Promise<string>} text
 */
export async function copy(text) {
  try {
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else await copyWhenReady(text);
    return true;
  } catch {
    return copyBySelecting(await text);
  }
}

/** Safari copies only within a tap, so a text that is yet to come is promised now. @param {Promise<string>} text */
async function copyWhenReady(text) {
  const blob = text.then((words) => {
    if (!words) throw new Error("There is nothing to copy.");
    return new Blob([words], { type: "text/plain" });
  });
  blob.catch(() => {}); // If there is no clipboard, nothing else waits for it.
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/** A phone on plain HTTP has no clipboard API. @param {string} text */
function copyBySelecting(text) {
  if (!text) return false;
  const focused = document.activeElement;
  const box = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
  document.body.append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return isCopied;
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
  const isMeantToRepeat = pressed === lastTap?.pressed && pressed?.hasAttribute("data-repeats");
  if (isSecond && !isMeantToRepeat) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = tap;
  }
}

addEventListener("click", ignoreDoubleTap, { capture: true });
