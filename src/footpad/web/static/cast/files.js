// The cast's files: uploads, the export, and the backup of everything.
/** @import { Message } from "../core/screen.js" */
import { download, kept } from "../core/device.js";
import { h } from "../core/dom.js";
import { transient, redraw, say, scrollToTop } from "../core/screen.js";
import { call, save } from "../core/server.js";
import { button, choicesOf, filePicker, menu, setTyping, tick } from "../parts/controls.js";
import { undoButtons } from "../parts/documents.js";

const LAST_BACKUP = "footpad-backed-up";
const ENCODINGS = {
  "": "Unicode or Western European",
  cp1250: "Central European (Windows)",
  cp1251: "Cyrillic (Windows)",
  cp1253: "Greek (Windows)",
  "mac-roman": "Old Macintosh",
  cp850: "DOS",
};

export function lastBackup() {
  const when = kept.get(LAST_BACKUP);
  return when
    ? `The last backup was on ${new Date(when).toLocaleDateString()}.`
    : "No backup has been made here.";
}

/** @param {string} part Where to say what went wrong. */
export async function backUp(part) {
  const { reply, error } = await call("backup/make", {});
  if (!reply) return say(part, error);
  const today = new Date().toLocaleDateString("sv"); // As 2025-01-31.
  download(
    `footpad-${today}.zip`,
    Uint8Array.from(atob(reply.data), (char) => char.charCodeAt(0)),
  );
  kept.set(LAST_BACKUP, Date.now());
  say("unsafe");
  return redraw();
}

/** @param {Message} message */
function tell(message) {
  scrollToTop();
  say("cast", message);
}

/** @param {File} file @returns {Promise<Message>} */
async function restored(file, replace = false) {
  const { reply, error } = await save("backup/restore", { file, replace });
  if (!reply) return { text: `Nothing was restored. ${error}`, isBad: true };
  const notes = reply.sheet.sections.map((section) => `${section.title}: ${section.notes.join(" ")}`);
  const replaceAll = async () => tell(await restored(file, true));
  return {
    text: reply.sheet.headline,
    notes,
    buttons: reply.differs ? [["Replace what differs", replaceAll]] : [],
  };
}

/** @param {File} file @returns {Promise<Message>} */
async function imported(file) {
  if (/\.zip$/i.test(file.name)) return restored(file);
  const { replace, encoding } = transient.typing;
  const { reply, error } = await save("cast/import", { file, replace: Boolean(replace), encoding });
  if (!reply) return { text: `Nothing was imported from ${file.name}. ${error}`, isBad: true };
  const replaced = reply.replaced.length ? [`Replaced: ${reply.replaced.join(", ")}.`] : [];
  return {
    text: reply.headline,
    notes: [...replaced, ...reply.problems, ...reply.warnings],
    isBad: reply.problems.length > 0,
    buttons: undoButtons("cast", reply.change),
  };
}

/** Import each file in turn, and show the results of them all. @param {File[]} files */
async function upload(...files) {
  if (files.length === 1) return tell(await imported(files[0]));
  /** @type {Required<Message>} */
  const all = { text: `Read ${files.length} files.`, notes: [], isBad: false, buttons: [] };
  for (const file of files) {
    const { text, notes = [], isBad = false, buttons = [] } = await imported(file);
    all.notes.push(`${file.name}: ${text}`, ...notes);
    all.isBad ||= isBad;
    for (const [label, act] of buttons) all.buttons.push([`${label}: ${file.name}`, act]);
  }
  return tell(all);
}

async function exportCast() {
  const { reply, error } = await call("cast/export", {});
  if (reply) download("cast.csv", reply.text);
  say("cast", reply ? { text: "Downloaded the cast.", notes: reply.warnings } : error);
}

export const importButton = () => filePicker("Import", upload, { multiple: true });

export function importOptions() {
  const { encoding = "", replace } = transient.typing;
  return h(
    "div.stack",
    {},
    h("small", {}, "Import takes text, Markdown, CSV, TSV, XLSX and ODS files."),
    menu("Encoding", encoding, choicesOf(ENCODINGS), (value) => setTyping("encoding", value)),
    tick("Replace same names", Boolean(replace), (isOn) => setTyping("replace", isOn ? "1" : "")),
    h("div.row", {}, button("Download CSV", exportCast)),
  );
}

export const backupPanel = () => [
  h("small", {}, `One file holds the cast, your saved rules and plans, and the night. ${lastBackup()}`),
  h(
    "div.row",
    {},
    button("Back up", () => backUp("cast")),
    filePicker("Restore from a backup", async (file) => tell(await restored(file))),
  ),
];
