// One backup of the cast, the saved documents and the evening; and a word when storage is not safe.
import { call, upload } from "./api.js";
import { $, button, download, kept, setText } from "./dom.js";
import { events, restoreEvening } from "./evening.js";
import { rulesHaveChanged } from "./menus.js";

const [LAST, WARNED] = ["footpad-backed-up", "footpad-warned"];

/** @param {string} base64 */
const bytes = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

export function lastBackup() {
  const when = kept.get(LAST, 0);
  return when
    ? `The last backup was on ${new Date(when).toLocaleDateString()}.`
    : "No backup has been made here.";
}

/** @returns {Promise<string | undefined>} What is wrong, if anything. */
export async function backUp() {
  const { error, data } = await call("backup/make", { evening: JSON.stringify(events()) });
  if (error) return error;
  download(`footpad-${new Date().toLocaleDateString("sv")}.zip`, bytes(data)); // The date as 2025-01-31.
  kept.set(LAST, Date.now());
  setText($("#last-backup"), lastBackup());
  return undefined;
}

/**
 * @param {File} file @param {boolean} replace
 * @param {(headline: string, lines: string[], tone: string, ...buttons: any[]) => unknown} tell
 */
export async function restore(file, replace, tell) {
  const { error, sheet, differs, evening, before } = await upload("backup/restore", file, replace);
  if (error) return tell("Nothing was restored.", [error], "grave");
  await rulesHaveChanged();
  const lines = sheet.sections.map(({ title, notes }) => `${title}: ${notes.join(" ")}`);
  const log = evening ? restoreEvening(evening, replace) : "same";
  if (log === "restored") lines.push("The evening's log was restored.");
  if (log === "differs") lines.push("The evening's log differs from the backup's, and was left as it is.");
  const isOpen = differs || log === "differs";
  return tell(
    log === "same" || sheet.sections.length ? sheet.headline : "Restored.",
    lines,
    isOpen ? "bad" : "good",
    isOpen && button("Replace what differs", () => restore(file, true, tell)),
    before && button("Download what was here", () => download("footpad-before.zip", bytes(before))),
  );
}

const notice = $("#unsafe");
$(".primary", notice).onclick = async () => {
  const error = await backUp();
  notice.hidden = !error;
  setText($("span", notice), error ?? "");
};
$(".close", notice).onclick = () => (notice.hidden = true);
// The browser has not promised to keep what was just stored. That is said once.
addEventListener("unsafe", () => {
  $("#not-promised").hidden = false;
  if (kept.get(WARNED, false)) return;
  kept.set(WARNED, true);
  setText($("span", notice), lastBackup());
  notice.hidden = false;
});
