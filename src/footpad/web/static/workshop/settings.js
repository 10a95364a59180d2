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

/** @param {string} word */
const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {string} section */
const sectionTitle = (section) => TITLES[section] ?? capitalized(section);

/** A label that stands alone, such as "System shock: per point". @param {SettingControl} setting */
export function fullLabel({ section, label }) {
  const title = TITLES[section] === CAMPAIGN ? capitalized(section) : sectionTitle(section);
  return `${title}: ${label.toLowerCase()}`;
}

/** A tick box, a menu or a slider. @param {SettingControl} setting @param {string} value */
function inputFor(setting, value) {
  const { key, choices, least, most, step } = setting;
  const isATick = choices?.includes("true");
  /** @param {BoxEvent} event */
  function oninput({ target }) {
    const chosen = isATick ? target.checked : target.value;
    changeRule({ settings: { ...state.rule.settings, [key]: chosen } }, { run: key });
  }
  const props = { oninput, "aria-label": fullLabel(setting) };
  if (isATick) return h("input", { ...props, type: "checkbox", checked: value === "true" });
  if (!choices) return h("input", { ...props, type: "range", min: least, max: most, step, value });
  const options = choices.map((choice) => h("option", { value: choice }, choice));
  return h("select", { ...props, value }, options);
}

/** @param {SettingControl} setting */
function control(setting) {
  const value = String(state.rule.settings[setting.key] ?? setting.value);
  const words = h("span", {}, fullLabel(setting), h("small", {}, setting.about));
  const sliderValue = !setting.choices && h("b", { "aria-hidden": "true" }, value);
  return h("label.setting", { key: setting.key }, words, sliderValue, inputFor(setting, value));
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
