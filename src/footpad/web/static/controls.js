// The Workshop's controls, one for each setting that the rule reads.
import { $, $$, el, option, setText } from "./dom.js";
import { getJson, set } from "./state.js";

const SECTIONS = {
  requires: "Who may try",
  knockout: "Knock-out tests",
  shock: "System shock",
  save: "Saving throw",
};
const folded = new Set(["requires", "damage", "duration"]);

export const sectionTitle = (section) => SECTIONS[section] ?? section[0].toUpperCase() + section.slice(1);
export const withSettings = (changes) => ({
  settings: JSON.stringify({ ...getJson("settings", {}), ...changes }),
});

function field({ choices, least, most, step }) {
  if (!choices) return el("input", { type: "range", min: least, max: most, step });
  if (choices.includes("true")) return el("input", { type: "checkbox" });
  return el("select", {}, choices.map(option));
}

function control(setting) {
  const { key, label, about } = setting;
  const input = field(setting);
  input.dataset.key = key;
  input.oninput = () =>
    set(withSettings({ [key]: input.type === "checkbox" ? input.checked : input.value }), key);
  const words = el("span", {}, label, el("small", {}, about));
  return el("label", {}, words, input.type === "range" && el("b", { ariaHidden: true }), input);
}

function group(section, controls) {
  const fold = el(
    "details",
    { open: !folded.has(section) },
    el("summary", {}, sectionTitle(section)),
    controls.map(control),
  );
  fold.ontoggle = () => folded[fold.open ? "delete" : "add"](section);
  return fold;
}

export function showControls(controls) {
  // Rebuilding a slider would drop it from under the DM's finger, so do it only when the set changes.
  const box = $("#controls");
  const shape = JSON.stringify(controls.map(({ key, choices }) => [key, choices]));
  if (box.dataset.shape !== shape) {
    const focused = $(":focus")?.dataset.key;
    const sections = [...new Set(controls.map((each) => each.section))];
    box.dataset.shape = shape;
    box.replaceChildren(
      ...sections.map((name) =>
        group(
          name,
          controls.filter((each) => each.section === name),
        ),
      ),
    );
    $(`[data-key="${focused}"]`, box)?.focus({ preventScroll: true });
  }
  $$("[data-key]", box).forEach((input, index) => {
    if (input.type === "checkbox") input.checked = controls[index].value === "true";
    else input.value = controls[index].value;
    if (input.type === "range") setText($("b", input.parentElement), controls[index].value);
  });
}
