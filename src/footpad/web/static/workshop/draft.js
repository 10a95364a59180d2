// The rule being edited: one whole draft, and the version of the saved rule that it began from.
/** @import { RuleDraft } from "../core/state.js" */
import { state, update, updateUndoably } from "../core/state.js";
import { markOf, menus } from "../parts/menus.js";

/** The draft as the routes take it. */
export function draftBody() {
  const { base, settings, aims, thieves, victims } = state.rule;
  return { rules: base, settings, aims, thieves, victims };
}

/** Until it is edited, a draft follows its saved rule. */
export function versionOf() {
  const { base, version, settings, aims } = state.rule;
  const isEdited = aims || Object.keys(settings).length;
  return (isEdited && version) || (menus().saved_rules.find(({ name }) => name === base)?.version ?? "");
}

/** @param {Partial<RuleDraft>} changes @param {{ said?: string, typing?: string }} [how] What to say beside Undo; or the slider's name. */
export function changeRule(changes, { said, typing } = {}) {
  const rule = { ...state.rule, version: versionOf(), ...changes };
  if (said) updateUndoably(said, { rule });
  else update({ rule }, typing);
}

/** Nothing of the last draft comes along, except whom it was tried on. @param {string} base @param {string} [said] */
export const startFrom = (base, said) =>
  changeRule({ base, mark: markOf(base), version: "", settings: {}, aims: null }, { said });
