// The aims of a rule, and the thieves and victims that it is tried on.
/** @import { Contestant, Workshop } from "../types.js" */
import { h } from "../core/dom.js";
import { transient, say } from "../core/screen.js";
import { call } from "../core/server.js";
import { isSame, state } from "../core/state.js";
import { box, button, choicesOf, menu, message, setTyping } from "../parts/controls.js";
import { textPicker } from "../parts/picker.js";
import { changeRule, draftBody } from "./draft.js";

const NEW_AIM = {
  thief: "T1; club",
  victim: "guard",
  outcome: "knocked_out",
  bound: "at_least",
  percent: "50",
};
const OUTCOMES = {
  knocked_out: "knocks him out",
  slain_or_dying: "kills or mortally wounds",
  slain: "kills",
  awake: "leaves him awake",
  miss: "misses",
};

/** @param {Workshop} reply @param {boolean} isFresh */
export function aimList({ results, aims }, isFresh) {
  const items = results.map(({ state: result, text, notes, unread, offered }, index) => {
    const mend = (/** @type {string} */ line) => {
      const role = aims[index].thief === unread ? "thief" : "victim";
      changeRule({ aims: aims.with(index, { ...aims[index], [role]: line }) });
    };
    const drop = () =>
      isFresh && changeRule({ aims: aims.toSpliced(index, 1) }, { notice: "Dropped an aim." });
    return h(
      "li",
      { class: result === "met" ? "good" : "grave" },
      h(
        "div",
        {},
        h("b", {}, `${result}: `),
        text,
        notes.map((note) => h("small", {}, note)),
        offered.map((line) => button(line, () => isFresh && mend(line))),
      ),
      button("Drop", drop, { class: "quiet", "aria-label": `Drop the aim: ${text}` }),
    );
  });
  return h("ul.list.aims", {}, items);
}

/** @param {Workshop} reply */
function aimForm(reply) {
  const value = (/** @type {keyof typeof NEW_AIM} */ key) =>
    transient.typing[`new aim's ${key}`] ?? NEW_AIM[key];
  const set = (/** @type {string} */ key) => (/** @type {string} */ text) =>
    setTyping(`new aim's ${key}`, text);
  const add = async () => {
    const percent = value("percent").replace("%", "").trim();
    if (!/^\d+(\.\d+)?$/.test(percent)) return say("aim", "Give the percent as a number from 0 to 100.");
    const aim = {
      thief: value("thief"),
      victim: value("victim"),
      outcome: value("outcome"),
      [value("bound")]: Number(percent),
    };
    const aims = state.rule.aims ?? reply.aims;
    const withIt = aims.some((each) => isSame(each, aim)) ? aims : [...aims, aim];
    const { reply: added, error } = await call("workshop/aim", { ...draftBody(), aims: withIt, aim });
    if (!added) return say("aim", error);
    changeRule({ aims: withIt });
    return say("aim", { text: `Added: ${added.text}` });
  };
  return h(
    "div.fields",
    {},
    textPicker("aim thief", "This thief", value("thief"), set("thief")),
    textPicker("aim victim", "On this victim", value("victim"), set("victim"), { isVictim: true }),
    menu("Outcome", value("outcome"), choicesOf(OUTCOMES), set("outcome"), { class: "wide" }),
    menu("How often", value("bound"), choicesOf({ at_least: "at least", at_most: "at most" }), set("bound")),
    box("aim percent", "Percent of the time", value("percent"), set("percent"), { inputmode: "decimal" }),
    button("Add aim", add),
    h("div.wide", {}, message("aim")),
  );
}

/** @param {Workshop} reply */
export function aimsPanel(reply) {
  const takeNoahs = () => changeRule({ aims: reply.noahs_aims }, { notice: "Added Noah's aims." });
  return [
    h(
      "p",
      {},
      "An aim says what you want of the rule. Footpad checks it, and can search for settings that meet it.",
    ),
    reply.aims.length === 0 &&
      button("Use Noah's: subdue a nobody, and spare the villain", takeNoahs, { class: "offer" }),
    aimForm(reply),
  ];
}

/** @param {{ thieves: Contestant[], victims: Contestant[] }} reply */
export const rosters = ({ thieves, victims }) => [
  h("h3", {}, "Thieves"),
  roster("thieves", "thief", thieves),
  h("h3", {}, "Victims"),
  roster("victims", "victim", victims),
];

/** @param {"thieves" | "victims"} side @param {string} noun @param {Contestant[]} shown */
function roster(side, noun, shown) {
  const texts = () => state.rule[side] ?? shown.map(({ text }) => text);
  const items = shown.map(({ text, label, stats, notes, offered }) => {
    const mend = (/** @type {string} */ line) =>
      changeRule({ [side]: texts().map((each) => (each === text ? line : each)) });
    const drop = () =>
      changeRule({ [side]: texts().filter((each) => each !== text) }, { notice: `Dropped ${label}.` });
    const words = h(
      "div",
      {},
      label,
      [stats, ...notes].map((note) => h("small", {}, note)),
      offered.map((line) => button(line, () => mend(line))),
    );
    return h("li", { key: text }, words, button("Drop", drop, { "aria-label": `Drop ${label}` }));
  });
  const add = (/** @type {string} */ text) =>
    text && !texts().includes(text) && changeRule({ [side]: [...texts(), text] });
  return [
    h("ul.list", {}, items),
    textPicker(`another ${noun}`, `Another ${noun}`, "", add, { isVictim: side === "victims" }),
  ];
}
