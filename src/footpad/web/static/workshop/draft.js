// The rule being edited: one whole draft, and the version of the saved rule that it began from.
/** @import { RuleDraft } from "../core/state.js" */
import { state, update, updateUndoably } from "../core/state.js";
import { markOf, menus } from "../parts/menus.js";

/** The draft as the routes take it. */
export function draftBody() {
  const { base, settings, aims, thieves, victims } = state.rule;
  return { rules: base, settings, aims, thieves, victims };
}

export const isEdited = () => state.rule.aims !== null || Object.keys(state.rule.settings).length > 0;

/** Until it is edited, a draft follows its saved rule. */
export function versionOf() {
  const { base, version } = state.rule;
  if (isEdited() && version) return version;
  return menus().saved_rules.find(({ name }) => name === base)?.version ?? "";
}

/**
 * @param {Partial<RuleDraft>} changes
 * @param {{ notice?: string, run?: string }} [how] What to say beside Undo; or the name of a slider that is being dragged.
 */
export function changeRule(changes, { notice, run } = {}) {
  const rule = { ...state.rule, version: versionOf(), ...changes };
  if (notice) updateUndoably(notice, { rule });
  else update({ rule }, run);
}

/** Nothing of the last draft comes along, except whom it was tried on. @param {string} base @param {string} [notice] */
export const startFrom = (base, notice) =>
  changeRule({ base, mark: markOf(base), version: "", settings: {}, aims: null }, { notice });
