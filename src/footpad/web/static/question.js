// The question that Blows or Feats asks, read from the state.
/** @import { Changes, Control, Form } from "./types.js" */
import { menus } from "./menus.js";
import { blank, get } from "./state.js";

/** The key of each view's action. Its options are under that, as in `blow.sneak`. @type {Changes} */
export const PREFIXES = { mug: "blow", acrobatics: "feat" };

/** @param {string} view @param {string} option */
export const keyOf = (view, option) => `${PREFIXES[view]}.${option}`;

/** An action with a victim is a blow. @param {Form} form */
export const viewOf = (form) => (form.roles.length > 1 ? "mug" : "acrobatics");

/** @param {string} view */
export const formsOf = (view) => menus.forms.filter((form) => viewOf(form) === view);

/** @param {string} view */
export const formOf = (view) =>
  formsOf(view).find(({ name }) => name === get(PREFIXES[view])) ?? formsOf(view)[0];

/** The state's key for a creature. Whoever acts is the one thief. @param {Form} form @param {string} role */
export const cardOf = (form, role) => (role === form.roles[0] ? "thief" : "victim");

/** Whether a control is for the action as it stands. @param {Control} control @param {(key: string) => unknown} valueOf */
export const applies = ({ only_with }, valueOf) => !only_with || valueOf(only_with[0]) === only_with[1];

/** @param {string} view */
export const controlsOf = (view) =>
  formOf(view).controls.filter((control) => applies(control, (key) => get(keyOf(view, key))));

/** @param {string} view @returns {Record<string, unknown>} */
export function question(view) {
  const form = formOf(view);
  const waivers = get(keyOf(view, "allow"));
  const options = controlsOf(view).flatMap(({ key, kind }) => {
    const text = get(keyOf(view, key)).trim();
    return text ? [[key, kind === "flag" || text]] : [];
  });
  return {
    ...Object.fromEntries(form.roles.map((role) => [role, get(cardOf(form, role))])),
    ...Object.fromEntries(options),
    ...(form.takes_waivers && waivers ? { allow: waivers.split(",") } : {}),
    rules: get("rules"),
  };
}

/** The changes that clear every option which went with the creature on a card. @param {string} card */
export function withoutOptionsOf(card) {
  const role = card === "thief" ? "actor" : card;
  const keys = menus.forms.flatMap((form) => {
    const own = form.controls.filter((control) => control.goes_with.includes(role));
    const isInIt = card === "thief" || form.roles.length > 1;
    return isInIt ? ["allow", ...own.map(({ key }) => key)].map((key) => keyOf(viewOf(form), key)) : [];
  });
  return blank(keys);
}
