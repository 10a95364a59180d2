// The menus that several views share: the rule sets, and the campaign's switches.
/** @import { Menus } from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/screen.js";
import { ask, save } from "../core/server.js";
import { state, update, withKey } from "../core/state.js";
import { button, menu, message } from "./controls.js";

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

/**
 * The campaign's switches, which are saved with the cast. An address may bring others, for one
 * question. Choosing a switch drops those.
 */
export function campaignSwitches() {
  const choose = (/** @type {string} */ key) => async (/** @type {string} */ value) => {
    const { error } = await save("cast/switch", { key, value });
    say("switches", error);
    if (!error) update({ switches: {} });
  };
  const fields = menus().switches.map(({ key, label, value, choices }) =>
    menu(label, state.switches[key] ?? value, choices, choose(key)),
  );
  const isFromAnAddress = Object.keys(state.switches).length > 0;
  const useOwn = button("These came with the address. Use my campaign's", () => update({ switches: {} }), {
    class: "wide",
  });
  return [fields, isFromAnAddress && useOwn, h("div.wide", {}, message("switches"))];
}
