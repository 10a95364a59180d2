// The menus that several views share: the rule sets, and the campaign's switches.
/** @import { Menus } from "../types.js" */
import { h } from "../core/dom.js";
import { ask } from "../core/server.js";
import { withKey } from "../core/state.js";
import { button, menu } from "./controls.js";

export const loadedMenus = () => ask("menus", "menus", {}).reply;

/** No view is drawn until the menus have come. */
export const menus = () => /** @type {Menus} */ (loadedMenus());

/** @param {string} name */
const ruleChoice = (name) => menus().rules.find((each) => each.value === name);

/** @param {string} name */
export const markOf = (name) => ruleChoice(name)?.mark ?? "";

/** In a shared address, the text of a rule file stands in place of its name. @param {string} name */
const unlistedTitle = (name) =>
  name.includes("\n") ? `${/^title = "(.*)"$/m.exec(name)?.[1] ?? "A rule"} (shared)` : name;

/** @param {string} label @param {string} name @param {(name: string) => unknown} choose @param {string} [unset] */
export function rulesMenu(label, name, choose, unset) {
  const choices = [...(unset ? [{ value: "", text: unset }] : []), ...menus().rules];
  if (name && !ruleChoice(name)) choices.push({ value: name, text: unlistedTitle(name) });
  return menu(label, name, choices, choose, { class: "wide" });
}

/** @param {string} name */
export const aboutRules = (name) => h("small.wide", {}, ruleChoice(name)?.about);

/** Warn that a house rule is not the one that this address was made with. @param {string} name @param {string} mark @param {(mark: string) => unknown} accept */
export function ruleDoubt(name, mark, accept) {
  if (!mark || !markOf(name) || markOf(name) === mark) return null;
  const said = `"${name}" has changed since this address was made, or is another rule of that name. `;
  return h(
    "p.notice",
    { role: "alert" },
    said,
    button("Go on", () => accept(markOf(name))),
  );
}

/** @param {Record<string, any>} settings @param {(settings: Record<string, any>) => unknown} change */
export const switchFields = (settings, change) =>
  menus().switches.map(({ key, label, choices }) =>
    menu(label, String(settings[key] ?? ""), choices, (value) => change(withKey(settings, key, value))),
  );
