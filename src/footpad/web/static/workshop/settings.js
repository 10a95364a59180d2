// The Workshop's controls. The few that the rule turns on come first, and the rest are folded.
/** @import { BoxEvent } from "../parts/controls.js" */
/** @import { SettingControl } from "../types.js" */
import { h } from "../core/dom.js";
import { state } from "../core/state.js";
import { fold } from "../parts/controls.js";
import { changeRule } from "./draft.js";

const CAMPAIGN = "This campaign";
/** @type {Record<string, string>} */
const TITLES = {
  requires: "Who may try",
  knockout: "Knock-out",
  shock: "System shock",
  save: "Saving throw",
  ...Object.fromEntries(["skills", "sneak", "climb", "vault"].map((section) => [section, CAMPAIGN])),
};

/** @param {string} section */
const sectionTitle = (section) => TITLES[section] ?? section[0].toUpperCase() + section.slice(1);

/** @param {SettingControl} setting */
export const fullLabel = ({ section, label }) =>
  `${sectionTitle(section).replace(CAMPAIGN, section[0].toUpperCase() + section.slice(1))}: ${label.toLowerCase()}`;

/** @param {SettingControl} setting */
function control(setting) {
  const { key, about, choices, least, most, step } = setting;
  const value = String(state.rule.settings[key] ?? setting.value);
  const isATick = choices?.includes("true");
  const oninput = (/** @type {BoxEvent} */ { target }) =>
    changeRule(
      { settings: { ...state.rule.settings, [key]: isATick ? target.checked : target.value } },
      { run: key },
    );
  const props = { oninput, "aria-label": fullLabel(setting) };
  let input = h("input", { ...props, type: "range", min: least, max: most, step, value });
  if (isATick) input = h("input", { ...props, type: "checkbox", checked: value === "true" });
  else if (choices)
    input = h(
      "select",
      { ...props, value },
      choices.map((each) => h("option", { value: each }, each)),
    );
  const words = h("span", {}, fullLabel(setting), h("small", {}, about));
  return h("label.setting", { key }, words, !choices && h("b", { "aria-hidden": "true" }, value), input);
}

/** @param {SettingControl[]} controls */
export function settingsPanel(controls) {
  const rest = controls.filter((each) => !each.is_central);
  const titles = [...new Set(rest.map(({ section }) => sectionTitle(section)))];
  const group = (/** @type {string} */ title) => {
    const own = rest.filter(({ section }) => sectionTitle(section) === title);
    const changed = own.filter(({ key }) => key in state.rule.settings).length;
    return fold(`settings ${title}`, [title, changed > 0 && h("small", {}, ` ${changed} changed`)], () =>
      own.map(control),
    );
  };
  const isChanged = rest.some(({ key }) => key in state.rule.settings);
  return [
    h("div", {}, controls.filter((each) => each.is_central).map(control)),
    titles.includes(CAMPAIGN) && group(CAMPAIGN),
    fold("more settings", ["All the other settings", isChanged && h("small", {}, " some changed")], () =>
      titles.filter((title) => title !== CAMPAIGN).map(group),
    ),
  ];
}
