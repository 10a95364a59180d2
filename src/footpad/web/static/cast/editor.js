// Saving a creature, and editing or renaming one that is saved.
/** @import { BoxEvent } from "../parts/controls.js" */
/** @import { CastMember } from "../types.js" */
import { h } from "../core/dom.js";
import { focusOn, say, scrollToTop, transient } from "../core/screen.js";
import { ask, save } from "../core/server.js";
import { DEFAULTS, state, update } from "../core/state.js";
import { button, form, notes, setFold } from "../parts/controls.js";
import { undoButtons } from "../parts/documents.js";
import { block } from "../parts/sheet.js";

const NAME_BOX = "creature name";

export const isEditing = () => Boolean(transient.folds.editor) || Object.values(state.editor).some(Boolean);

export function startAdding() {
  setFold("editor", true);
  update({ editor: DEFAULTS.editor });
  scrollToTop();
  focusOn(NAME_BOX);
}

function closeEditor() {
  setFold("editor", false);
  update({ editor: DEFAULTS.editor });
}

/** @param {Pick<CastMember, "name" | "line">} member @param {boolean} isRenaming */
export function edit({ name, line }, isRenaming = false) {
  update({ editor: { name, text: line, edits: name, was: line } });
  scrollToTop();
  focusOn(isRenaming ? NAME_BOX : "creature text");
}

/** @typedef {typeof state.editor} Editor */

/** The creature was changed or removed elsewhere. @param {Editor} editor @param {string} [line] His line now. @returns {[string, () => unknown][]} */
function waysOutOfAConflict(editor, line) {
  if (!line) return [["Save as new", () => store({ ...editor, edits: "", was: "" })]];
  return [
    ["Edit the other version", () => edit({ name: editor.edits, line })],
    ["Replace it", () => store({ ...editor, was: line })],
  ];
}

/** @param {Editor} editor @returns {Promise<void>} */
async function store(editor) {
  const { name, text, edits, was } = editor;
  const { reply, error, choices = [] } = await save("cast/save", { name, creature: text, edits, was });
  if (!reply) {
    const useLine = (/** @type {string} */ line) => update({ editor: { ...state.editor, text: line } });
    return say("cast", {
      text: `Not saved. ${error}`,
      isBad: true,
      buttons: choices.map((line) => [line, () => useLine(line)]),
    });
  }
  const line = reply.line ?? "";
  if (reply.is_stale)
    return say("cast", {
      text: "Not saved.",
      notes: reply.notes,
      isBad: true,
      buttons: waysOutOfAConflict(editor, line),
    });

  closeEditor();
  const take = (/** @type {string} */ piece) =>
    store({ name: reply.name, text: `${line}; ${piece}`, edits: reply.name, was: line });
  /** @type {[string, () => unknown][]} */
  const offers = reply.offered.map((piece) => [`Take ${piece}`, () => take(piece)]);
  const isRenamed = edits && edits !== reply.name;
  return say("cast", {
    text: isRenamed ? `Renamed ${edits} to ${reply.name}.` : `Saved ${reply.name}.`,
    notes: reply.notes,
    buttons: [...offers, ...undoButtons("cast", reply.change)],
  });
}

function preview() {
  const { text } = state.editor;
  const { reply, error } = text.trim() ? ask("preview", "show", { creature: text }) : {};
  return [h("p.fault", {}, error), reply && [notes(reply.warnings), reply.sections.map(block)]];
}

export function editorForm() {
  const { editor } = state;
  const field = (/** @type {"name" | "text"} */ key) => ({
    value: editor[key],
    oninput: (/** @type {BoxEvent} */ { target }) =>
      update({ editor: { ...state.editor, [key]: target.value } }, `editor ${key}`),
  });
  const isRenamed = editor.edits && editor.name.trim() !== editor.edits;
  const textBox = {
    id: "creature text",
    rows: 4,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "F2; hp 11; chain mail; shield; helmet",
  };
  return [
    form(
      "form.stack",
      () => store(editor),
      h("h3", {}, editor.edits ? `Editing ${editor.edits}` : "A new creature"),
      h(
        "label",
        {},
        "Name",
        h("input", { id: NAME_BOX, placeholder: "Gate guard", autocomplete: "off", ...field("name") }),
      ),
      h("label", { for: textBox.id }, "Stat line or pasted block"),
      h("div.growing", { "data-text": editor.text }, h("textarea", { ...textBox, ...field("text") })),
      h(
        "div.row",
        {},
        h("button.primary", {}, isRenamed ? "Rename" : "Save"),
        isRenamed && button("Save as a copy", () => store({ ...editor, edits: "", was: "" })),
        button("Cancel", closeEditor),
      ),
    ),
    preview(),
  ];
}
