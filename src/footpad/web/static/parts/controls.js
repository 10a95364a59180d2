// The controls that every view is built from.
/** @import { Props } from "../core/dom.js" */
/** @import { Choice } from "../types.js" */
import { copy } from "../core/device.js";
import { h } from "../core/dom.js";
import { focusOn, redraw, say, transient } from "../core/screen.js";
import { undoOffer, update } from "../core/state.js";

/** @typedef {Event & { target: HTMLInputElement }} BoxEvent */

export const DIE_BOX = "die";
const COPIED_MS = 2000;
const LONG_MESSAGE = 80; // Letters.

/** @param {unknown} text @param {() => unknown} onclick @param {Props} [props] */
export const button = (text, onclick, props = {}) =>
  h("button", { type: "button", onclick: () => void onclick(), ...props }, text);

/** For a button beside a box: a tap on it leaves the focus, and so the keyboard, where it is. */
export const KEEPS_FOCUS = { onmousedown: (/** @type {Event} */ event) => event.preventDefault() };

/** @param {string} id @param {string} text */
export function setTyping(id, text) {
  transient.typing[id] = text;
  redraw();
}

/** Return what was typed in a box, and empty it. @param {string} id */
export function takeTyping(id) {
  const text = transient.typing[id] ?? "";
  delete transient.typing[id];
  redraw();
  return text.trim();
}

/** The props of a box whose text is held until it is taken. @param {string} id @param {string} [value] */
export const typingProps = (id, value = "") => ({
  id,
  value: transient.typing[id] ?? value,
  autocomplete: "off",
  oninput: (/** @type {BoxEvent} */ { target }) => setTyping(id, target.value),
});

/**
 * A box whose text counts once the DM leaves it or presses Enter.
 * @param {string} id @param {string} label @param {unknown} value @param {(text: string) => unknown} commit @param {Props} [props]
 */
export function box(id, label, value, commit, props = {}) {
  const { class: labelClass, ...inputProps } = props;
  const finish = () => {
    if (id in transient.typing) commit(takeTyping(id));
  };
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "Enter") finish();
  };
  const own = { ...typingProps(id, String(value ?? "")), onblur: finish, onkeydown, autocapitalize: "off" };
  return h("label", { key: id, class: labelClass }, label, h("input", { ...own, ...inputProps }));
}

/**
 * A box for a number that may be negative. A phone's number pad need not have a minus sign.
 * @param {string} id @param {string} label @param {unknown} value @param {(text: string) => unknown} commit
 */
export function signedBox(id, label, value, commit) {
  const changeSign = () => {
    const text = (transient.typing[id] ?? String(value ?? "")).trim();
    const opposite = text.startsWith("-") ? text.slice(1) : `-${text.replace("+", "")}`;
    if (opposite === "-") {
      setTyping(id, opposite);
      focusOn(id);
    } else {
      takeTyping(id);
      commit(opposite);
    }
  };
  const number = box(id, label, value, (text) => commit(text === "-" ? "" : text), { inputmode: "numeric" });
  const sign = button("\u00b1", changeSign, { "aria-label": `Change the sign of ${label}`, ...KEEPS_FOCUS });
  return h("div.signed", { key: id }, number, sign);
}

/** @param {string} label @param {string} value @param {Choice[]} choices @param {(value: string) => unknown} choose @param {Props} [props] */
export function menu(label, value, choices, choose, props = {}) {
  const isOffered = choices.some((each) => each.value === value);
  const options = isOffered ? choices : [...choices, { value, text: value }];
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
  return h("label.tick", { key: props.key, class: props.class }, input, label);
}

export const isWide = () => matchMedia("(min-width: 50rem)").matches;

/** @param {string} id @param {boolean} isOpen */
export function setFold(id, isOpen) {
  transient.folds[id] = isOpen;
  redraw();
}

/** A fold's content is made, and asked for, only while it is open. @param {string} id @param {unknown} title @param {() => unknown} content */
export function fold(id, title, content, isOpenAtFirst = false) {
  const open = transient.folds[id] ?? isOpenAtFirst;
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
  return button(transient.messages[part]?.text ?? label, onclick, { disabled: !text });
}

/** A button that opens the device's file picker. @param {string} label @param {(...files: File[]) => unknown} use @param {Props} [props] */
export function filePicker(label, use, props = {}) {
  const onchange = async (/** @type {BoxEvent} */ { target }) => {
    const read = async (/** @type {File} */ file) => new File([await file.arrayBuffer()], file.name);
    const files = await Promise.all([...(target.files ?? [])].map(read));
    target.value = ""; // So that the same file can be picked again.
    if (files.length) use(...files);
  };
  return h("label.file", {}, label, h("input", { type: "file", onchange, ...props }));
}

/** @param {string[]} texts */
export function notes(texts) {
  const items = texts.map((text) => h("li", {}, text));
  return items.length > 0 && h("ul.notes", {}, items);
}

/** The latest message of a part of the page, with its buttons. @param {string} part */
export function message(part) {
  const shown = transient.messages[part];
  if (!shown?.text) return h("div.message", { role: "status" });
  const { text, notes: details = [], buttons = [] } = shown;
  const isLong = details.length > 0 || text.length > LONG_MESSAGE;
  const actions = [
    ...buttons.map(([label, act]) => button(label, act)),
    isLong && button("Close", () => say(part)),
  ];
  return h(
    "div.message",
    { role: "status", class: shown.isBad && "fault" },
    h("p", {}, text),
    notes(details),
    h("div.row", {}, actions),
  );
}

/** What the last change was, if it was a sweeping one, and a way back from it. */
export function undoLine() {
  if (!undoOffer) return null;
  const { notice, before } = undoOffer;
  return h(
    "div.row.news",
    {},
    h("p", { role: "status" }, notice),
    button("Undo", () => update(before)),
  );
}

/**
 * The box for a player's die. The page has one at most, so it keeps the focus from roll to roll.
 * @param {string} label @param {(text: string) => unknown} enter @param {unknown[]} buttons
 */
export function dieBox(label, enter, ...buttons) {
  const submit = () => {
    const text = takeTyping(DIE_BOX);
    if (text) enter(text);
  };
  const input = h("input.short", {
    ...typingProps(DIE_BOX),
    inputmode: "tel",
    enterkeyhint: "enter",
    "aria-label": label,
  });
  const enterButton = h("button.primary", { "data-repeats": true, ...KEEPS_FOCUS }, "Enter");
  return form("form.row.die", submit, input, enterButton, buttons);
}
