// The controls that every view is built from.
/** @import { Props } from "../core/dom.js" */
/** @import { Choice } from "../types.js" */
import { copy } from "../core/device.js";
import { h } from "../core/dom.js";
import { passing, redraw, say } from "../core/screen.js";
import { state, undoable, update } from "../core/state.js";

/** @typedef {Event & { target: HTMLInputElement }} BoxEvent */

const COPIED_MS = 2000;

/** @param {unknown} text @param {() => unknown} onclick @param {Props} [props] */
export const button = (text, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, text);

/** For a button beside a box: a tap on it leaves the focus, and so the keyboard, where it is. */
export const KEEPS_FOCUS = { onmousedown: (/** @type {Event} */ event) => event.preventDefault() };

/** @param {string} id @param {string} text */
export function setTyping(id, text) {
  passing.typing[id] = text;
  redraw();
}

/** Return what was typed in a box, and empty it. @param {string} id */
export function takeTyping(id) {
  const text = passing.typing[id] ?? "";
  delete passing.typing[id];
  redraw();
  return text.trim();
}

/** The props of a box whose text waits for a button. @param {string} id @param {string} [value] */
export const waiting = (id, value = "") => ({
  id,
  value: passing.typing[id] ?? value,
  autocomplete: "off",
  oninput: (/** @type {BoxEvent} */ { target }) => setTyping(id, target.value),
});

/**
 * A box whose text counts once the DM leaves it or presses Enter.
 * @param {string} id @param {string} label @param {unknown} value @param {(text: string) => unknown} commit @param {Props} [props]
 */
export function box(id, label, value, commit, props = {}) {
  const done = () => void (id in passing.typing && commit(takeTyping(id)));
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => void (key === "Enter" && done());
  const own = { ...waiting(id, String(value ?? "")), onblur: done, onkeydown, autocapitalize: "off" };
  return h("label", { key: id, class: props.class }, label, h("input", { ...own, ...props, class: "" }));
}

/** @param {string} label @param {string} value @param {Choice[]} choices @param {(value: string) => unknown} choose @param {Props} [props] */
export function menu(label, value, choices, choose, props = {}) {
  const isOffered = choices.some((each) => each.value === value);
  const options = [...choices, ...(isOffered ? [] : [{ value, text: value }])];
  const onchange = (/** @type {BoxEvent} */ { target }) => void choose(target.value);
  const items = options.map((each) => h("option", { value: each.value }, each.text));
  return h("label", props, label, h("select", { value, onchange, "aria-label": label }, items));
}

/** @param {Record<string, string>} texts By value. @returns {Choice[]} */
export const choicesOf = (texts) => Object.entries(texts).map(([value, text]) => ({ value, text }));

/** @param {string} label @param {boolean} checked @param {(isOn: boolean) => unknown} set @param {Props} [props] */
export function tick(label, checked, set, props = {}) {
  const onchange = (/** @type {BoxEvent} */ { target }) => void set(target.checked);
  const input = h("input", { type: props.type ?? "checkbox", name: props.name, checked, onchange });
  return h("label.tick", { class: props.class }, input, label);
}

export const isWide = () => matchMedia("(min-width: 50rem)").matches;

/** @param {string} id @param {boolean} isOpen */
export function setFold(id, isOpen) {
  passing.folds[id] = isOpen;
  redraw();
}

/** A fold's content is made, and asked for, only while it is open. @param {string} id @param {unknown} title @param {() => unknown} content */
export function fold(id, title, content, isOpenAtFirst = false) {
  const open = passing.folds[id] ?? isOpenAtFirst;
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    setFold(id, !open);
  };
  return h("details", { key: id, open }, h("summary", { onclick }, title), open && content());
}

/** @param {string} selector @param {() => unknown} submit @param {unknown[]} children */
export function form(selector, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h(selector, { onsubmit }, children);
}

/** @param {string} label @param {string} text @param {string} [id] */
export function copyButton(label, text, id = label) {
  const part = `copied ${id}`;
  const onclick = async () => {
    say(part, { text: (await copy(text)) ? "Copied" : "Not copied" });
    setTimeout(say, COPIED_MS, part);
  };
  return button(passing.messages[part]?.text ?? label, onclick, { disabled: !text });
}

/** The picker is emptied, so that the same file can be picked again. @param {string} label @param {(...files: File[]) => unknown} use @param {Props} [props] */
export function filePicker(label, use, props = {}) {
  const onchange = async (/** @type {BoxEvent} */ { target }) => {
    const read = async (/** @type {File} */ file) => new File([await file.arrayBuffer()], file.name);
    const files = await Promise.all([...(target.files ?? [])].map(read));
    target.value = "";
    if (files.length) use(...files);
  };
  return h("label", {}, label, h("input", { type: "file", onchange, ...props }));
}

/** @param {string[]} texts */
export const notes = (texts) =>
  texts.length > 0 &&
  h(
    "ul.notes",
    {},
    texts.map((text) => h("li", {}, text)),
  );

/** The latest message of a part of the page, with its buttons. @param {string} part */
export function message(part) {
  const said = passing.messages[part];
  const buttons = said?.buttons?.map(([text, act]) => button(text, act));
  return h(
    "div.message",
    { role: "status", class: said?.isBad && "fault" },
    said?.text && [h("p", {}, said.text), notes(said.notes ?? []), buttons && h("div.row", {}, buttons)],
  );
}

/** What the last sweeping change in this view was, and a way back from it. */
export function undoLine() {
  const last = undoable.findLast((each) => each.view === state.view);
  if (!last) return null;
  const undo = () => {
    undoable.splice(undoable.indexOf(last), 1);
    update(last.before);
  };
  return h(
    "div.row.news",
    {},
    h("p", { role: "status" }, last.said),
    button("Undo", undo, { "data-repeats": true }),
  );
}

/**
 * The box for a player's die.
 * @param {string} id @param {string} label @param {(text: string) => unknown} enter @param {unknown[]} buttons
 */
export function dieBox(id, label, enter, ...buttons) {
  const submit = () => passing.typing[id]?.trim() && enter(takeTyping(id));
  const input = h("input", { ...waiting(id), inputmode: "tel", enterkeyhint: "enter", "aria-label": label });
  const enterButton = h("button.primary", { "data-repeats": true, ...KEEPS_FOCUS }, "Enter");
  return form("form.row.die", submit, input, enterButton, buttons);
}
