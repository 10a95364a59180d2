import { latestOnly } from "./api.js";
import { $, $$, button, download, el, setText } from "./dom.js";
import { markOf } from "./menus.js";
import { block, pairedBars } from "./sheet.js";
import { bind, fill, get, getJson, set } from "./state.js";

const [root, form] = [$("#workshop"), $("#workshop form")];
const call = latestOnly();
const SECTIONS = { requires: "Who may try", knockout: "Knock-out tests", shock: "System shock", save: "Saving throw" };
const folded = new Set(["requires", "damage", "duration"]);
let latest = null;

export const rulesKey = "base";

const setAims = (aims) => set({ aims: JSON.stringify(aims) });

bind(form, (name, value) => (name === "base" ? { settings: "", ...markOf(name, value) } : {}));
$("#reset").onclick = () => set({ settings: "", aims: "" });
$("#download").onclick = () => download("house-rule.toml", latest.file);
$("#new-aim").onsubmit = (event) => {
  event.preventDefault();
  const { bound, percent, ...aim } = Object.fromEntries(new FormData(event.target));
  setAims([...(latest?.aims ?? []), { ...aim, [bound]: Number(percent) }]);
};

function field({ choices, least, most, step }) {
  if (!choices) return el("input", { type: "range", min: least, max: most, step });
  if (choices.includes("true")) return el("input", { type: "checkbox" });
  return el("select", {}, choices.map((choice) => el("option", {}, choice)));
}

function control(setting) {
  const { key, label, about } = setting;
  const input = field(setting);
  input.dataset.key = key;
  input.oninput = () => {
    const value = input.type === "checkbox" ? input.checked : input.value;
    set({ settings: JSON.stringify({ ...getJson("settings", {}), [key]: value }) }, key);
  };
  const words = el("span", {}, label, el("small", {}, about));
  return el("label", {}, words, input.type === "range" && el("b", { ariaHidden: true }), input);
}

function group(section, controls) {
  const title = SECTIONS[section] ?? section[0].toUpperCase() + section.slice(1);
  const fold = el("details", { open: !folded.has(section) }, el("summary", {}, title), controls.map(control));
  fold.ontoggle = () => folded[fold.open ? "delete" : "add"](section);
  return fold;
}

function showControls(controls) {
  // Rebuilding a slider would drop it from under the DM's finger, so do it only when the set changes.
  const box = $("#controls");
  const shape = JSON.stringify(controls.map(({ key, choices }) => [key, choices]));
  if (box.dataset.shape !== shape) {
    const focused = document.activeElement.dataset.key;
    const sections = [...new Set(controls.map((each) => each.section))];
    box.dataset.shape = shape;
    box.replaceChildren(...sections.map((name) => group(name, controls.filter((each) => each.section === name))));
    $(`[data-key="${focused}"]`, box)?.focus();
  }
  $$("[data-key]", box).forEach((input, index) => {
    if (input.type === "checkbox") input.checked = controls[index].value === "true";
    else input.value = controls[index].value;
    if (input.type === "range") setText($("b", input.parentElement), controls[index].value);
  });
}

function aimItem({ label, text }, index) {
  const drop = () => setAims(latest.aims.filter((_, other) => other !== index));
  return el(
    "li",
    { className: label === "met" ? "good" : "grave" },
    el("b", {}, label),
    el("span", {}, text),
    button("Drop", drop, { className: "quiet", ariaLabel: `Drop the aim: ${text}` }),
  );
}

export async function show() {
  fill(form);
  const request = { rules: get("base"), thief: get("attacker"), settings: getJson("settings", {}), aims: get("aims") ? getJson("aims", []) : null };
  const reply = await call("workshop", request);
  if (!reply) return;
  $(".answer", root).className = `answer ${reply.error ? "grave" : reply.met ? "good" : "bad"}`;
  setText($("h2", root), reply.headline ?? "No odds yet");
  setText($(".subtitle", root), reply.subtitle ?? reply.error);
  $("#download").disabled = Boolean(reply.error);
  for (const id of ["#aim-results", "#chart", "#side-by-side"]) $(id).hidden = Boolean(reply.error);
  if (reply.error) return;
  latest = reply;
  $("#aim-results").replaceChildren(...reply.results.map(aimItem));
  $("#chart").replaceChildren(pairedBars(reply.chart));
  $("#rule-card").replaceChildren(...reply.card.map(block));
  const panel = ({ title, rows }) => el("div", {}, el("h3", {}, title), pairedBars(rows));
  $("#side-by-side").replaceChildren(...reply.side_by_side.map(panel));
  showControls(reply.controls);
}
