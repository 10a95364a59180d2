// An action's options, as fields. A ruling and a plan's stage both use these.
/** @import { Control, Form } from "../types.js" */
import { h } from "../core/dom.js";
import { box, menu, tick } from "./controls.js";
import { textPicker } from "./picker.js";

/** @typedef {Record<string, any>} Values */

/** A plan file may spell a choice in its own way. @param {unknown} value */
const asInAMenu = (value) =>
  String(value ?? "")
    .toLowerCase()
    .replaceAll(/[ _]/g, "-");

/** @param {Control} control @param {Values} values */
const applies = ({ only_with: needs }, values) => !needs || asInAMenu(values[needs[0]]) === needs[1];

/** @param {unknown} value @returns {string[]} */
export const asList = (value) => (Array.isArray(value) ? value : value ? String(value).split(/, ?/) : []);

/** @param {Form} form @returns {Values} */
export const startingValues = (form) =>
  Object.fromEntries(form.controls.filter(({ value }) => value).map(({ key, value }) => [key, value]));

/** Return the values without those that only made sense before `changed` did. @param {Form} form @param {Values} values @param {string} changed */
export function withoutThoseOf(form, values, changed) {
  const isOutdated = (/** @type {Control} */ control) =>
    control.goes_with.includes(changed) || (control.only_with?.[0] === changed && !applies(control, values));
  const outdated = form.controls.filter(isOutdated).map(({ key }) => key);
  return Object.fromEntries(Object.entries(values).filter(([key]) => !outdated.includes(key)));
}

/**
 * Return the fields for some of a form's controls. `change` receives all the values.
 * @param {string} id @param {Form} form @param {Control[]} controls @param {Values} values @param {(values: Values) => unknown} change
 */
export function optionFields(id, form, controls, values, change) {
  const field = (/** @type {Control} */ control) => {
    const { key, label, choices, excludes } = control;
    const value = values[key];
    const set = (/** @type {unknown} */ given) =>
      change(
        withoutThoseOf(
          form,
          { ...values, ...(given && excludes ? { [excludes]: false } : {}), [key]: given },
          key,
        ),
      );
    if (control.kind === "flag") return tick(label, Boolean(value), set);
    if (control.kind === "creature")
      return textPicker(`${id} ${key}`, label, value ?? "", set, { isVictim: true });
    if (control.kind === "choice") {
      const shown =
        choices.find((each) => asInAMenu(each.value) === asInAMenu(value))?.value ?? String(value ?? "");
      return menu(label, shown, choices, set, { key });
    }
    if (control.kind === "text")
      return box(`${id} ${key}`, label, value, set, { placeholder: control.placeholder });
    const chosen = asList(value);
    const ticks = choices.map((each) =>
      tick(each.text, chosen.includes(each.value), (isOn) =>
        set(isOn ? [...chosen, each.value] : chosen.filter((word) => word !== each.value)),
      ),
    );
    return h("fieldset.wide", { key }, h("legend", {}, label), h("div.row", {}, ticks));
  };
  return controls.filter((control) => values[control.key] || applies(control, values)).map(field);
}
