// The box in which a creature is searched for, typed or pasted. Every view uses this one.
/** @import { BoxEvent } from "./controls.js" */
/** @import { Card, CardReply, Choice } from "../types.js" */
import { h } from "../core/dom.js";
import { focusOn, transient } from "../core/screen.js";
import { ask } from "../core/server.js";
import { KEEPS_FOCUS, button, setTyping, takeTyping } from "./controls.js";

/**
 * @typedef {object} Picking
 * @property {string} id
 * @property {string} label
 * @property {Card} card
 * @property {boolean} isVictim
 * @property {(text: string) => unknown} pick Another creature is chosen, or the whole text is replaced.
 * @property {(text: string) => unknown} edit The text is edited, but it is still the same creature.
 * @property {() => unknown} [done] The DM has left the box.
 * @property {Choice[]} [others] More creatures to offer.
 */

let isReplacingAll = false;

/** @param {Picking} picking @returns {{ parts: unknown[], reply?: CardReply, isFresh: boolean }} */
export function picker({ id, label, card, isVictim, pick, edit, done, others = [] }) {
  // A name that is among the others may be one of a plan's own people, whom the cast does not know.
  const isAnOther = others.some(({ value }) => value === card.text.split(";")[0].trim());
  const { reply, isFresh } = ask(`creature ${id}`, "creature", { card, is_a_victim: isVictim });
  const onkeydown = (/** @type {KeyboardEvent & BoxEvent} */ event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    // Enter takes a name only if nothing else could be meant.
    if (isFresh && reply?.fault && reply.offered.length === 1) pick(reply.offered[0]);
    event.target.blur();
  };
  const textarea = h("textarea", {
    id,
    "aria-label": label,
    value: card.text,
    rows: 1,
    spellcheck: "false",
    autocapitalize: "off",
    enterkeyhint: "done",
    placeholder: "Search, type or paste",
    onkeydown,
    onblur: () => void done?.(),
    onbeforeinput: (/** @type {BoxEvent} */ { target }) => {
      isReplacingAll = target.selectionStart === 0 && target.selectionEnd === target.value.length;
    },
    oninput: (/** @type {BoxEvent} */ { target }) => {
      if (isReplacingAll || !target.value) pick(target.value);
      else edit(target.value);
    },
  });
  const clear = () => {
    pick("");
    focusOn(id);
  };
  const offered = [...others, ...(reply?.offered ?? []).map((value) => ({ value, text: value }))];
  const isFirstOfItsName = (/** @type {Choice} */ choice) =>
    offered.find(({ text }) => text === choice.text) === choice;
  const chips = offered.filter(isFirstOfItsName).map(({ value, text }) => {
    const choose = () => {
      pick(value);
      done?.();
    };
    return button(text, choose, { key: value, "aria-pressed": String(value === card.text), ...KEEPS_FOCUS });
  });
  /** @param {string} line */
  function mend(line) {
    const use = () => {
      edit(line);
      done?.();
    };
    return button(line, use, KEEPS_FOCUS);
  }
  const parts = [
    h(
      "div.box",
      {},
      h("div.growing", { "data-text": card.text }, textarea),
      button("\u00d7", clear, { "aria-label": `Clear ${label}`, ...KEEPS_FOCUS }),
    ),
    h("div.chips", {}, chips, reply?.more && h("small", {}, `${reply.more} more`)),
    !isAnOther && [
      h("p.fault", { role: "status" }, card.text.trim() && reply?.fault),
      h("div.offers", {}, isFresh && reply?.lines.map(mend)),
    ],
  ];
  return { parts, reply, isFresh };
}

/**
 * A picker for a creature that is one text, which counts once the DM has finished typing it.
 * @param {string} id @param {string} label @param {string} text @param {(text: string) => unknown} commit
 * @param {{ isVictim?: boolean, others?: Choice[] }} [more]
 */
export function textPicker(id, label, text, commit, { isVictim = false, others } = {}) {
  const edit = (/** @type {string} */ typed) => setTyping(id, typed);
  const done = () => id in transient.typing && commit(takeTyping(id));
  const card = { text: transient.typing[id] ?? text, is_stored: false };
  const { parts, reply } = picker({ id, label, card, isVictim, pick: edit, edit, done, others });
  return h("fieldset.card.wide", { key: id }, h("legend", {}, label), parts, h("small", {}, reply?.line));
}
