// Saving, opening, renaming and uploading rules and plans; and the history of all that is saved.
/** @import { ChangeJson, Saved, SavedDocument } from "../types.js" */
import { h } from "../core/dom.js";
import { focusOn, transient, say } from "../core/screen.js";
import { ask, save } from "../core/server.js";
import {
  button,
  filePicker,
  fold,
  form,
  message,
  notes,
  setTyping,
  takeTyping,
  typingProps,
} from "./controls.js";

/**
 * @typedef {{ reply?: Saved, error?: string }} SaveAnswer
 *
 * @typedef {object} Documents
 * @property {"rules" | "plans"} folder
 * @property {string} noun
 * @property {SavedDocument[]} saved
 * @property {string} opened The saved one that is being edited, if any.
 * @property {(name: string, replace: boolean) => Promise<SaveAnswer>} store
 * @property {(saved: Saved) => unknown} stored
 * @property {(name: string) => unknown} open
 * @property {(old: string, name: string) => unknown} renamed
 * @property {[string, (name: string) => unknown]} [extraButton] One more button for each.
 * @property {boolean} [canSave] False while nothing is being edited.
 */

/** @param {string} part @param {number} number @returns {Promise<void>} */
async function undoChange(part, number, force = false) {
  const { reply, error } = await save("history/undo", { number, force });
  if (!reply) return say(part, error);
  if (!reply.later_work) return say(part, { text: reply.text });
  return say(part, {
    text: reply.text,
    isBad: true,
    buttons: [["Undo it anyway", () => undoChange(part, number, true)]],
  });
}

/**
 * Return a list with the button that takes back this change, or an empty list if nothing changed.
 * @param {string} part @param {number | null | undefined} change @returns {[string, () => unknown][]}
 */
export const undoButtons = (part, change) => (change ? [["Undo", () => undoChange(part, change)]] : []);

/** @param {string} part @param {ChangeJson} change */
function historyItem(part, { number, time, summary, undone, interrupted, undo }) {
  const facts = [new Date(time).toLocaleString(), interrupted && "interrupted", undone && "undone"];
  return h(
    "li.wrapping",
    { key: number },
    h("div", {}, summary, h("small", {}, facts.filter(Boolean).join(", "))),
    undo && !undone && button(undo, () => undoChange(part, number)),
  );
}

/** @param {string} part Where to say what came of an undo. */
export function historyFold(part) {
  return fold(`history ${part}`, "History", () => {
    const { changes = [], warnings = [] } = ask("history", "history", {}).reply ?? {};
    const items = changes.map((change) => historyItem(part, change));
    return [notes(warnings), items.length ? h("ol.list", {}, items) : h("small", {}, "No changes yet.")];
  });
}

/** @param {Documents} documents @param {(replace: boolean) => Promise<SaveAnswer>} attempt @param {(saved: Saved) => unknown} then */
async function saveOrAsk(documents, attempt, then, replace = false) {
  const { reply, error } = await attempt(replace);
  if (!reply) return say(documents.folder, `Not saved. ${error}`);
  if (!reply.conflict) {
    then(reply);
    return say(documents.folder, { text: `Saved ${reply.name}. ${reply.note}` });
  }
  /** @type {[string, () => unknown][]} */
  const buttons = [["Replace it", () => saveOrAsk(documents, attempt, then, true)]];
  if (reply.conflict === "stale")
    buttons.unshift(["Open the other version", () => documents.open(reply.name)]);
  return say(documents.folder, { text: `Not saved. ${reply.note}`, isBad: true, buttons });
}

/** @param {Documents} documents @param {SavedDocument} document */
function item(documents, { name, fault }) {
  const { folder, extraButton } = documents;
  const id = `rename ${folder} ${name}`;
  const rename = async () => {
    const { reply, error } = await save(`${folder}/rename`, { name, to: transient.typing[id] });
    if (!reply) return say(folder, error);
    takeTyping(id);
    documents.renamed(name, reply.name);
    return say(folder, { text: `Renamed ${name} to ${reply.name}. ${reply.note}` });
  };
  if (id in transient.typing) {
    const input = h("input", { ...typingProps(id), "aria-label": `The new name of ${name}` });
    const buttons = [h("button.primary", {}, "Rename"), button("Cancel", () => takeTyping(id))];
    return h("li", { key: name }, form("form.row", rename, input, buttons));
  }
  const remove = async () => {
    const { reply, error } = await save(`${folder}/remove`, { name });
    if (!reply) return say(folder, error);
    return say(folder, {
      text: `Removed ${name}. ${reply.note}`,
      buttons: undoButtons(folder, reply.change),
    });
  };
  const startRenaming = () => {
    setTyping(id, name);
    focusOn(id);
  };
  /** @type {[string, (name: string) => unknown][]} */
  const actions = [
    ["Open", documents.open],
    ...(extraButton ? [extraButton] : []),
    ["Rename", startRenaming],
    ["Remove", remove],
  ];
  const buttons = actions.map(([text, act]) =>
    button(text, () => act(name), { "aria-label": `${text} ${name}` }),
  );
  const title = h("div", {}, h("b", {}, name), fault && h("small.fault", {}, fault));
  return h("li.wrapping", { key: name }, title, h("div.row", {}, buttons));
}

/** @param {Documents} documents */
export function documentsPanel(documents) {
  const { folder, noun, opened, canSave = true } = documents;
  const id = `name of ${noun}`;
  const saveAs = (/** @type {string} */ name) =>
    saveOrAsk(
      documents,
      (replace) => documents.store(name, replace),
      (saved) => {
        takeTyping(id);
        documents.stored(saved);
      },
    );
  const upload = (/** @type {File} */ file) =>
    saveOrAsk(
      documents,
      (replace) => save(`${folder}/import`, { file, replace }),
      () => {},
    );
  const nameBox = h(
    "label",
    {},
    `A name for your ${noun}`,
    h("input", { ...typingProps(id), required: true, maxlength: 60 }),
  );
  const isSaved = documents.saved.some(({ name }) => name === opened);
  return h(
    "div.stack",
    {},
    isSaved && button(`Save changes to ${opened}`, () => saveAs(opened)),
    canSave &&
      form("form.naming", () => saveAs(transient.typing[id]), nameBox, h("button", {}, `Save ${noun}`)),
    message(folder),
    h(
      "ul.list",
      {},
      documents.saved.map((each) => item(documents, each)),
    ),
    filePicker(`Upload a ${noun} file`, upload, { accept: ".toml,.txt" }),
    historyFold(folder),
  );
}
