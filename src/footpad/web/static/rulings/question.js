// The question that Blows or Feats is asking, and the changes that can be made to it.
/** @import { Options, RulingView, State } from "../core/state.js" */
/** @import { Card, Form, RulingQuestion, ShownSleeper } from "../types.js" */
import { scrollToTop } from "../core/screen.js";
import { isSame, markAsStored, state, storedTexts, update, withKey } from "../core/state.js";
import { markOf, menus } from "../parts/menus.js";
import { startingValues, withoutThoseOf } from "../parts/options.js";

/** @typedef {"thief" | "victim"} Role */

/** @type {Record<RulingView, Role[]>} */
export const ROLES = { blows: ["thief", "victim"], feats: ["thief"] };
export const ACTION_KEYS = /** @type {const} */ ({ blows: "blow", feats: "feat" });

/** @param {RulingView} view */
export const formsOf = (view) => menus().forms.filter(({ roles }) => roles.length === ROLES[view].length);

/** @param {RulingView} view */
export const formOf = (view) =>
  formsOf(view).find(({ name }) => name === state[ACTION_KEYS[view]]) ?? formsOf(view)[0];

/** @param {Form} form @returns {Options} */
export const optionsOf = (form) => ({ ...startingValues(form), ...state.options[form.name] });

export const rulesInUse = () => state.rules || menus().default_rules;

/** @param {Role} role @returns {Card} */
export const cardOf = (role) => ({
  text: state[role],
  choices: state[`${role}_choices`],
  is_stored: storedTexts.includes(state[role]),
});

/** @param {RulingView} view @returns {RulingQuestion} */
export function questionOf(view) {
  const form = formOf(view);
  const given = Object.entries(optionsOf(form)).filter(
    ([, value]) => value === true || (value && value.length),
  );
  return {
    action: form.name,
    cards: ROLES[view].map(cardOf),
    options: Object.fromEntries(given),
    rules: rulesInUse(),
    switches: state.switches,
    sleeper: view === "blows" ? state.sleeper.id : undefined,
  };
}

/** @param {RulingQuestion} question */
function essentials({ action, cards, options = {}, rules = "", switches = {}, sleeper = null }) {
  const sorted = (/** @type {object} */ record) => Object.entries(record).toSorted();
  const creatures = cards.map(({ text, choices = {} }) => [text, sorted(choices)]);
  return [action, creatures, sorted(options), rules, sorted(switches), sleeper];
}

/** @param {RulingQuestion} one @param {RulingQuestion} other */
export const isSameQuestion = (one, other) => isSame(essentials(one), essentials(other));

/** Return the part of the state that asks a question from the log. @param {RulingQuestion} question @returns {Partial<State>} */
export function stateFor({ action, cards, options, rules = "", switches = {}, sleeper }) {
  const view = cards.length > 1 ? "blows" : "feats";
  const form = formsOf(view).find(({ name }) => name === action);
  // A box that starts with an example must stay empty if the question left it out.
  const emptied = Object.fromEntries(
    form?.controls.filter(({ value }) => value).map(({ key }) => [key, ""]) ?? [],
  );
  const people = ROLES[view].flatMap((role, index) => [
    [role, cards[index].text],
    [`${role}_choices`, cards[index].choices ?? {}],
  ]);
  markAsStored(cards.filter((card) => card.is_stored).map((card) => card.text));
  return {
    view,
    [ACTION_KEYS[view]]: action,
    ...Object.fromEntries(people),
    ...(view === "blows" && { sleeper: { id: sleeper ?? undefined } }),
    options: { ...state.options, [action]: { ...emptied, ...options } },
    rules,
    rules_mark: markOf(rules),
    switches,
  };
}

/**
 * Change the question. The address names its rules from then on, since another server has another default.
 * @param {Partial<State>} changes @param {string} [run]
 */
export const change = (changes, run) => update({ rules: rulesInUse(), ...changes }, run);

/** @param {string} action @param {Options} options */
export const setOptions = (action, options) => change({ options: { ...state.options, [action]: options } });

/** Dice belong to one action, unless a ruling is being corrected. @param {RulingView} view @param {string} action @param {Options} [options] */
export function setAction(view, action, options = state.options[action]) {
  const isCorrecting = state.throws[view]?.mode === "correcting";
  change({
    [ACTION_KEYS[view]]: action,
    throws: isCorrecting ? state.throws : withKey(state.throws, view, undefined),
    options: withKey(state.options, action, options),
  });
}

/** @param {Role} role @param {string} key @param {string} value An empty one takes the choice back. */
export const choose = (role, key, value) =>
  change({ [`${role}_choices`]: withKey(state[`${role}_choices`], key, value) });

/** Return every action's options, less those that were about the creature in this role. @param {Role} role */
function optionsWithout(role) {
  const options = { ...state.options };
  for (const form of menus().forms) {
    const hasTheRole = role === "thief" || form.roles.length > 1;
    if (!hasTheRole || !options[form.name]) continue;
    const kept = withoutThoseOf(form, options[form.name], role === "thief" ? "actor" : role);
    options[form.name] = withKey(kept, "allow", "");
  }
  return options;
}

/** @param {Role} role @param {string} text @returns {Partial<State>} */
const withAnother = (role, text) => ({
  [role]: text,
  [`${role}_choices`]: {},
  options: optionsWithout(role),
  ...(role === "victim" && { sleeper: {} }),
});

/** Put another creature on a card. What was chosen or waived for the last one goes. @param {Role} role @param {string} text */
export function pick(role, text) {
  change(state.before_correction ? { [role]: text } : withAnother(role, text), role);
}

/** @param {ShownSleeper} sleeper */
export function ruleOnSleeper({ id, line }) {
  markAsStored([line]);
  change({ ...withAnother("victim", line), sleeper: { id }, view: "blows" });
  scrollToTop();
}
