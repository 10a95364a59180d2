// Saving, opening, renaming and uploading rules and plans; and the history of all that is saved.
/** @import { Saved, SavedDocument } from "../types.js" */
import { h } from "../core/dom.js";
import { focusOn, passing, say } from "../core/screen.js";
import { ask, save } from "../core/server.js";
import { button, filePicker, fold, form, message, setTyping, takeTyping, waiting } from "./controls.js";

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
 * @property {[string, (name: string) => unknown]} [use] One more button for each.
 */

/** @param {string} part @param {number} number */
async function restore(part, number) {
  const { reply, error } = await save("history/restore", { number });
  say(part, reply ? { text: `Took back: ${reply.summary}` } : error);
}

/**
 * Return a list with the button that takes back this change, or an empty list if nothing changed.
 * @param {string} part @param {number | null | undefined} change @returns {[string, () => unknown][]}
 */
export const undoButtons = (part, change) => (change ? [["Undo", () => restore(part, change)]] : []);

/** @param {string} part Where to say what came of a Restore. */
export function historyFold(part) {
  return fold(`history ${part}`, "History", () => {
    const changes = ask("history", "history", {}).reply?.changes ?? [];
    const items = changes.map(({ number, time, summary, undone }) =>
      h(
        "li",
        { key: number },
        h("div", {}, summary, h("small", {}, new Date(time).toLocaleString(), undone && ", taken back")),
        button("Restore", () => restore(part, number), {
          "aria-label": `Restore what was before: ${summary}`,
        }),
      ),
    );
    const about = changes.length ? "Restore brings back what was there before a change." : "No changes yet.";
    return [h("small", {}, about), h("ol.list", {}, items)];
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
  const { folder, use } = documents;
  const id = `rename ${folder} ${name}`;
  const rename = async () => {
    const { reply, error } = await save(`${folder}/rename`, { name, to: passing.typing[id] });
    if (reply) [takeTyping(id), documents.renamed(name, reply.name)];
    say(folder, reply ? { text: `Renamed ${name} to ${reply.name}. ${reply.note}` } : error);
  };
  if (id in passing.typing) {
    const input = h("input", { ...waiting(id), "aria-label": `The new name of ${name}` });
    const buttons = [h("button.primary", {}, "Rename"), button("Cancel", () => takeTyping(id))];
    return h("li", { key: name }, form("form.row", rename, input, buttons));
  }
  const remove = async () => {
    const { reply, error } = await save(`${folder}/remove`, { name });
    say(
      folder,
      reply ? { text: `Removed ${name}. ${reply.note}`, buttons: undoButtons(folder, reply.change) } : error,
    );
  };
  /** @type {[string, (name: string) => unknown][]} */
  const actions = [
    ["Open", documents.open],
    ...(use ? [use] : []),
    ["Rename", () => [setTyping(id, name), focusOn(id)]],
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
  const { folder, noun, opened } = documents;
  const id = `name of ${noun}`;
  const saveAs = (/** @type {string} */ name) =>
    saveOrAsk(
      documents,
      (replace) => documents.store(name, replace),
      (saved) => [takeTyping(id), documents.stored(saved)],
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
    h("input", { ...waiting(id), required: true, maxlength: 60 }),
  );
  const isSaved = documents.saved.some(({ name }) => name === opened);
  return h(
    "div.stack",
    {},
    isSaved && button(`Save changes to ${opened}`, () => saveAs(opened), { class: "primary" }),
    form("form.naming", () => saveAs(passing.typing[id]), nameBox, h("button", {}, `Save ${noun}`)),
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
