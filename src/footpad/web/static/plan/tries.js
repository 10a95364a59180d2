// The fields of one try: what is tried, by whom, and its options.
/** @import { Keys } from "./draft.js" */
/** @import { Choice, Control, Form } from "../types.js" */
import { h } from "../core/dom.js";
import { withKey } from "../core/state.js";
import { box, button, choicesOf, fold, menu, tick } from "../parts/controls.js";
import { menus, rulesMenu } from "../parts/menus.js";
import { asList, optionFields, startingValues } from "../parts/options.js";
import { textPicker } from "../parts/picker.js";
import { tryPeople } from "./people.js";

/**
 * @typedef {object} TryEditing
 * @property {string} id
 * @property {Keys} keys
 * @property {(keys: Keys) => unknown} write
 * @property {Choice[]} people Those who are in the plan already.
 * @property {string} [usualWho] Who acts unless the try names someone.
 * @property {Keys} [own] For a fallback, the stage's own try.
 * @property {string[]} [only] The actions to offer, if not all.
 */

const TOGETHER = "together";
const STAGE_KEYS = ["id", "name", "otherwise", "on_fail", "then", "prize"];
const SHARED_KEYS = ["who", "rules", "settings"];
const PASSES = { all: "everyone makes it", any: "anyone makes it" };

export const tryForms = () => [...menus().forms.filter((each) => each.takes_dice), ...menus().plain_forms];

/** @param {string} action */
const formFor = (action) => tryForms().find(({ name }) => name === action);

/** @param {Keys} keys @param {(key: string) => boolean} isKept */
const keeping = (keys, isKept) => Object.fromEntries(Object.entries(keys).filter(([key]) => isKept(key)));

/** @param {string} key */
const outlastsTheAction = (key) => STAGE_KEYS.includes(key) || SHARED_KEYS.includes(key);

/** @param {Keys} keys */
const withoutEmpty = (keys) => Object.keys(keys).reduce((kept, key) => withKey(kept, key, keys[key]), keys);

const newPart = () => ({ ...newTry("check"), who: "" });

/** @param {string} action @returns {Keys} */
export function newTry(action) {
  if (action === TOGETHER) return { together: [newTry("check"), newPart()] };
  const form = formFor(action);
  if (!form) return {};
  const victim = form.roles.includes("victim") ? { victim: "guard" } : {};
  return { action, ...victim, ...startingValues(form) };
}

/** @param {Keys} keys @param {string} code A refusal to waive. @returns {Keys} */
export function waiving(keys, code) {
  if (keys.together)
    return { ...keys, together: keys.together.map((/** @type {Keys} */ part) => waiving(part, code)) };
  return formFor(keys.action)?.takes_waivers ? { ...keys, allow: [...asList(keys.allow), code] } : keys;
}

/** Write out a fallback that only gives changes to the stage's own try, so that it stands alone. @param {Keys} own @param {Keys} fallback */
function spelledOut(own, fallback) {
  if (fallback.action || fallback.together) return fallback;
  return { ...keeping(own, (key) => !outlastsTheAction(key)), ...fallback };
}

/** @param {Keys} keys @param {string} action */
function withAction(keys, action) {
  // A fallback that changes the old action's options would make no sense for the new one.
  const fallbacks = keys.otherwise?.map((/** @type {Keys} */ fallback) => {
    const changesOptions = Object.keys(fallback).some((key) => !SHARED_KEYS.includes(key));
    return changesOptions ? spelledOut(keys, fallback) : fallback;
  });
  const kept = keeping(keys, outlastsTheAction);
  if (action === TOGETHER) delete kept.who;
  return withKey({ ...kept, ...newTry(action) }, "otherwise", fallbacks);
}

/**
 * Return a card for each of several tries, with a button that removes it.
 * @param {"Part" | "Fallback"} noun @param {Keys[]} tries @param {(tries: Keys[]) => unknown} set
 * @param {Omit<TryEditing, "keys" | "write">} shared @param {number} fewest How many must remain.
 */
export const tryCards = (noun, tries, set, shared, fewest) =>
  tries.map((keys, index) => {
    const name = `${noun.toLowerCase()} ${index + 1}`;
    const write = (/** @type {Keys} */ changed) => set(tries.with(index, changed));
    return h(
      "fieldset.card.wide",
      {},
      h("legend", {}, `${noun} ${index + 1}`),
      tryFields({ ...shared, id: `${shared.id} ${name}`, keys, write }),
      tries.length > fewest && button(`Remove ${name}`, () => set(tries.toSpliced(index, 1))),
    );
  });

/** @param {TryEditing} editing @param {Keys} shown */
function partFields({ id, people, usualWho, write }, shown) {
  /** @type {Keys[]} */
  const parts = shown.together;
  const setParts = (/** @type {Keys[]} */ together) => write({ ...shown, together });
  const only = tryForms().map(({ name }) => name);
  return [
    tryCards("Part", parts, setParts, { id, people, usualWho, only }, 1),
    button("Add a part", () => setParts([...parts, newPart()])),
  ];
}

/** @param {Control} control */
const isUnfolded = (control) => control.is_common && control.kind !== "flag";

/** @param {TryEditing} editing @param {Keys} shown @param {Form} form */
function actionFields({ id, write }, shown, form) {
  const setVictim = (/** @type {string} */ victim) => write({ ...shown, victim });
  const setWakes = (/** @type {boolean} */ isOn) => write(withKey(shown, "wakes", isOn && "alarm"));
  return [
    optionFields(id, form, form.controls.filter(isUnfolded), shown, (keys) => write(withoutEmpty(keys))),
    form.roles.includes("victim") &&
      textPicker(`${id} victim`, "Victim", shown.victim ?? "", setVictim, { isVictim: true }),
    form.name === "mug" &&
      tick("When he wakes, he raises the alarm", shown.wakes === "alarm", setWakes, { class: "wide" }),
  ];
}

/** @param {TryEditing} editing @param {Keys} shown */
function passesMenu({ keys, own, write }, shown) {
  const isAGroup = shown.together || Array.isArray(keys.who ?? own?.who);
  if (!isAGroup || shown.action === "sneak") return null;
  const value = shown.passes ?? (shown.action === "fall" ? "any" : "all");
  return menu("It is passed if", value, choicesOf(PASSES), (passes) => write({ ...shown, passes }), {
    class: "wide",
  });
}

/** @param {TryEditing} editing @param {Keys} shown @param {Form} [form] */
function moreFields({ id, write }, shown, form) {
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) => write(withKey(shown, key, value));
  /** @param {string} key @param {string} label @param {string} placeholder */
  const keyBox = (key, label, placeholder) =>
    box(`${id} ${key}`, label, shown[key], (text) => set(key, text), { placeholder });
  /** @param {string} key @param {string} words */
  const chip = (key, words) =>
    shown[key] &&
    button(`${words} \u00d7`, () => set(key, ""), { class: "wide", "aria-label": `Take back ${words}` });
  const folded = form?.controls.filter((control) => !isUnfolded(control)) ?? [];
  return h(
    "div.fields",
    {},
    keyBox("damage", "Damage if failed", "2d6, or death"),
    keyBox("damage_if_made", "Damage if made", "none"),
    keyBox("takes", "Takes", "3, or 1d6 turns"),
    keyBox("noise", "Chance of noise", "2 in 6"),
    form && optionFields(id, form, folded, shown, (keys) => write(withoutEmpty(keys))),
    rulesMenu("Rules for this try", shown.rules ?? "", (rules) => set("rules", rules), "the plan's"),
    chip("allow", `Waived: ${asList(shown.allow).join(", ")}`),
    chip("settings", `Settings: ${JSON.stringify(shown.settings)}`),
  );
}

/** @param {TryEditing} editing */
function actionMenu({ keys, write, own, only }) {
  const actions = tryForms().map(({ name, label }) => ({ value: name, text: label }));
  if (own) actions.unshift({ value: "", text: "The same again" });
  actions.push({ value: TOGETHER, text: "Several things at once" });
  const offered = only ? actions.filter(({ value }) => only.includes(value)) : actions;
  const action = keys.together ? TOGETHER : (keys.action ?? "");
  return menu("What is tried", action, offered, (chosen) => write(withAction(keys, chosen)), {
    class: "wide",
  });
}

/** @param {TryEditing} editing @returns {unknown} */
export function tryFields(editing) {
  const { id, keys, own } = editing;
  // A fallback that is the same try again shows that try's values. Changing one writes them all out.
  const shown = own ? spelledOut(own, keys) : keys;
  const isARepeatedGroup = shown.together && !keys.together;
  if (isARepeatedGroup) return h("div.fields", {}, actionMenu(editing));
  const form = formFor(shown.action);
  const more = fold(
    `${id} more`,
    "Damage, time and noise",
    () => moreFields(editing, shown, form),
    shown.action === "wait",
  );
  return h(
    "div.fields",
    {},
    actionMenu(editing),
    form && actionFields(editing, shown, form),
    shown.together ? partFields(editing, shown) : tryPeople(editing),
    passesMenu(editing, shown),
    h("div.wide", {}, more),
  );
}
