// The question that Blows or Feats is asking, and the changes that can be made to it.
/** @import { Options, RulingView, State } from "../core/state.js" */
/** @import { Card, Form, Question } from "../types.js" */
import { state, storedTexts, update, withKey } from "../core/state.js";
import { menus } from "../parts/menus.js";
import { startingValues, withoutThoseOf } from "../parts/options.js";

/** @typedef {"thief" | "victim"} Role */

/** @type {Record<RulingView, Role[]>} */
export const ROLES = { blows: ["thief", "victim"], feats: ["thief"] };
const ACTION_KEYS = /** @type {const} */ ({ blows: "blow", feats: "feat" });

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

/** @param {RulingView} view @returns {Question} */
export function questionOf(view) {
  const form = formOf(view);
  const given = Object.entries(optionsOf(form)).filter(
    ([, value]) => value === true || (value && value.length),
  );
  const [cards, options] = [ROLES[view].map(cardOf), Object.fromEntries(given)];
  return { action: form.name, cards, options, rules: rulesInUse(), switches: state.switches };
}

/** The part of the state that makes up this question. The log keeps it, for Correct. @param {RulingView} view @returns {Partial<State>} */
export function stateOf(view) {
  const form = formOf(view);
  const cards = ROLES[view].flatMap((role) => [
    [role, state[role]],
    [`${role}_choices`, state[`${role}_choices`]],
  ]);
  const [options, rules, switches] = [{ [form.name]: optionsOf(form) }, rulesInUse(), state.switches];
  return { view, [ACTION_KEYS[view]]: form.name, ...Object.fromEntries(cards), options, rules, switches };
}

/** The address names its rules from the first change on, since another server has another default. @param {Partial<State>} changes @param {string} [typing] */
export const change = (changes, typing) => update({ rules: rulesInUse(), ...changes }, typing);

/** @param {string} action @param {Options} options */
export const setOptions = (action, options) => change({ options: { ...state.options, [action]: options } });

/** @param {RulingView} view @param {string} action @param {Options} [options] */
export function setAction(view, action, options) {
  const held = state.throw?.mode === "correcting" ? state.throw : null;
  const more = options && { options: { ...state.options, [action]: options } };
  change({ [ACTION_KEYS[view]]: action, throw: held, ...more });
}

/** @param {Role} role @param {string} key @param {string} value An empty one takes the choice back. */
export const choose = (role, key, value) =>
  change({ [`${role}_choices`]: withKey(state[`${role}_choices`], key, value) });

/** Put another creature on a card. What was chosen or waived for the last one goes. @param {Role} role @param {string} text */
export function pick(role, text) {
  if (state.throw?.mode === "correcting") return change({ [role]: text }, role);
  const options = menus().forms.flatMap((form) => {
    if (!state.options[form.name]) return [];
    const kept = withoutThoseOf(form, state.options[form.name], role === "thief" ? "actor" : role);
    return [
      [
        form.name,
        form.roles.length > 1 || role === "thief" ? withKey(kept, "allow", "") : state.options[form.name],
      ],
    ];
  });
  return change({ [role]: text, [`${role}_choices`]: {}, options: Object.fromEntries(options) }, role);
}
