// Notices at the foot of the screen. Only the most urgent is shown.
import { isInBrowser } from "./backend.js";
import { backUp, lastBackup } from "./cast/files.js";
import { kept } from "./core/device.js";
import { h } from "./core/dom.js";
import { transient, redraw, say } from "./core/screen.js";
import { connection, refresh } from "./core/server.js";
import { button } from "./parts/controls.js";

const WARNED = "footpad-warned";
let isOutdated = false;
/** How far Python has got with starting in the browser. @type {number | null} */
let progress = null;

/** @param {string} part */
const close = (part) => button("Close", () => say(part));

/** @returns {unknown[] | null} */
function mostUrgent() {
  const { share, unsafe, storage } = transient.messages;
  const reload = button("Reload", () => location.reload());
  if (connection.fault)
    return [
      `${connection.fault} What you typed is kept. `,
      button("Try again", () => refresh()),
      isInBrowser && reload,
    ];
  if (share) {
    const address =
      share.notes &&
      h("input", { readonly: true, value: share.notes[0], "aria-label": "The address to share" });
    return [share.text, " ", address, close("share")];
  }
  if (isOutdated) return ["There is a new version of Footpad. ", reload];
  if (unsafe)
    return [
      `${unsafe.text} ${lastBackup()} `,
      button("Back up now", () => backUp("unsafe"), { class: "primary" }),
      close("unsafe"),
    ];
  if (progress !== null)
    return [
      "Starting. You can type meanwhile. ",
      h("progress", { value: progress, "aria-label": "Starting" }),
    ];
  if (connection.slowCalls) return ["Waiting for an answer. What is shown may be out of date."];
  return storage ? [storage.text, " ", close("storage")] : null;
}

export function notices() {
  const parts = mostUrgent();
  return h(
    "aside",
    { id: "notices", "aria-label": "Notices", "aria-live": "polite" },
    parts && h("p.notice", {}, parts),
  );
}

/** @param {string} type @param {(detail: any) => unknown} listener */
function on(type, listener) {
  addEventListener(type, (event) => {
    listener(/** @type {CustomEvent} */ (event).detail);
    redraw();
  });
}

// These come from the back end that runs in the browser.
on("outdated", () => (isOutdated = true));
on("offline-ready", () => say("storage", { text: "Footpad now works here with no network." }));
on("forgetful", () =>
  say("storage", { text: "This browser will not store the night, so a reload will lose it." }),
);
on("cannot-start", (fault) => (connection.fault = fault));
on("starting", (share) => {
  progress = share === 1 ? null : share;
  if (share === 1) refresh(); // The first answers came with the page.
});
on("unsafe", () => {
  if (!kept.get(WARNED)) say("unsafe", { text: "This browser may erase what Footpad stores." });
  kept.set(WARNED, true);
});
