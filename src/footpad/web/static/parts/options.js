// An action's options, as fields. A ruling and a plan's stage both use these.
/** @import { Control, Form } from "../types.js" */
import { h } from "../core/dom.js";
import { box, menu, signedBox, tick } from "./controls.js";
import { textPicker } from "./picker.js";

/** @typedef {Record<string, any>} Values */

/** A plan file may spell a choice in its own way. @param {unknown} value */
const asInAMenu = (value) =>
  String(value ?? "")
    .toLowerCase()
    .replaceAll(/[ _]/g, "-");

/** @param {Control} control @param {Values} values */
function applies({ only_with: condition }, values) {
  if (!condition) return true;
  const [key, needed] = condition;
  return asInAMenu(values[key]) === needed;
}

/** A plan file may give a list as "wet, rough". @param {unknown} value @returns {string[]} */
export function asList(value) {
  if (Array.isArray(value)) return value;
  return value ? String(value).split(/, ?/) : [];
}

/** @param {Form} form @returns {Values} */
export const startingValues = (form) =>
  Object.fromEntries(form.controls.filter(({ value }) => value).map(({ key, value }) => [key, value]));

/** Return the values without those that only made sense before `changed` did. @param {Form} form @param {Values} values @param {string} changed */
export function withoutThoseOf(form, values, changed) {
  const kept = { ...values };
  for (const control of form.controls) {
    const noLongerApplies = control.only_with?.[0] === changed && !applies(control, values);
    if (noLongerApplies || control.goes_with.includes(changed)) delete kept[control.key];
  }
  return kept;
}

/** @param {Control} control @param {string[]} chosen @param {(words: string[]) => unknown} set */
function ticks({ key, label, choices }, chosen, set) {
  const items = choices.map(({ value, text }) => {
    const others = chosen.filter((word) => word !== value);
    return tick(text, chosen.includes(value), (isOn) => set(isOn ? [...others, value] : others));
  });
  return h("fieldset.wide", { key }, h("legend", {}, label), h("div.row", {}, items));
}

/** @param {string} id @param {Control} control @param {any} value @param {(value: any) => unknown} set */
function field(id, control, value, set) {
  const { key, label, choices, placeholder } = control;
  switch (control.kind) {
    case "flag":
      return tick(label, Boolean(value), set, { key });
    case "flags":
      return ticks(control, asList(value), set);
    case "creature":
      return textPicker(id, label, value ?? "", set, { isVictim: true });
    case "choice": {
      const match = choices.find((each) => asInAMenu(each.value) === asInAMenu(value));
      return menu(label, match?.value ?? String(value ?? ""), choices, set, { key });
    }
    default:
      if (control.limits && control.limits[0] < 0) return signedBox(id, label, value, set);
      return box(id, label, value, set, { placeholder, inputmode: control.keyboard });
  }
}

/**
 * Return the fields for some of a form's controls. `change` receives all the values.
 * @param {string} id @param {Form} form @param {Control[]} controls @param {Values} values @param {(values: Values) => unknown} change
 */
export function optionFields(id, form, controls, values, change) {
  /** @param {Control} control @param {unknown} given */
  function set({ key, excludes }, given) {
    const changed = { ...values, [key]: given };
    if (given && excludes) changed[excludes] = false;
    change(withoutThoseOf(form, changed, key));
  }
  return controls
    .filter((control) => values[control.key] || applies(control, values))
    .map((control) =>
      field(`${id} ${control.key}`, control, values[control.key], (given) => set(control, given)),
    );
}
