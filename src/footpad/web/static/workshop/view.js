// The Workshop: two rules side by side, and then the DM's own, whose odds follow every change to it.
/** @import { Workshop } from "../types.js" */
import { download } from "../core/device.js";
import { h } from "../core/dom.js";
import { scrollToTop } from "../core/screen.js";
import { ask, save } from "../core/server.js";
import { DEFAULTS, amend, state, updateUndoably } from "../core/state.js";
import { answerBox } from "../night/prompt.js";
import { button, copyButton, fold, menu, undoLine } from "../parts/controls.js";
import { documentsPanel } from "../parts/documents.js";
import { aboutRules, markOf, menus, ruleDoubt, rulesMenu } from "../parts/menus.js";
import { block, pairedBars, rivalBars } from "../parts/sheet.js";
import { change } from "../rulings/question.js";
import { aimList, aimsPanel, rosters } from "./aims.js";
import { changeRule, draftBody, isEdited, startFrom, versionOf } from "./draft.js";
import { chartFile, curvePanels } from "./plot.js";
import { searchPanel } from "./search.js";
import { settingsPanel } from "./settings.js";

/** @param {string} rules A rule's name, or the text of its file. */
function playUnder(rules) {
  change({ view: "blows", rules, rules_mark: markOf(rules) });
  scrollToTop();
}

/** @param {Workshop} reply */
const playTheDraft = (reply) => playUnder(isEdited() ? reply.rule_to_play : state.rule.base);

/** @param {Workshop} reply */
function curves(reply) {
  const key = state.rule.curve;
  const drawn = key
    ? ask("curve", "workshop/curve", { ...draftBody(), key })
    : { reply: reply.post, error: "", isFresh: true };
  const post = drawn.isFresh ? drawn.reply : null;
  const saveChart = () => post && download("footpad-chart.svg", chartFile(post, reply.chart));
  const choices = [{ value: "", text: "nothing" }, ...reply.curves];
  return h(
    "div.stack",
    {},
    menu("Draw lines over", key, choices, (curve) => changeRule({ curve })),
    h("small", {}, "Solid: knocked out. Dashed: slain or dying."),
    h("p.fault", {}, drawn.error),
    drawn.reply?.curves && h("div.panels", {}, curvePanels(drawn.reply.curves)),
    h(
      "div.row",
      {},
      copyButton("Copy table", post?.table ?? ""),
      button("Save chart", saveChart, { disabled: !post }),
    ),
  );
}

/** Keep the state's names right after a rule is saved or renamed. @param {string} old @param {string} name */
function followRule(old, name) {
  if (state.rules === old) amend({ rules: name, rules_mark: "" });
  if (state.rule.base === old) amend({ rule: { ...state.rule, base: name, mark: "" } });
}

/** @param {Workshop} [reply] */
function savedRules(reply) {
  const playSaved = (/** @type {string} */ name) =>
    reply && name === state.rule.base ? playTheDraft(reply) : playUnder(name);
  return documentsPanel({
    folder: "rules",
    noun: "rule",
    saved: menus().saved_rules,
    opened: state.rule.base,
    canSave: Boolean(state.rule.base),
    store: (name, replace) => save("rules/save", { ...draftBody(), name, replace, version: versionOf() }),
    stored: ({ name }) => {
      followRule(name, name);
      changeRule({ base: name, mark: "", version: "", settings: {}, aims: null });
    },
    open: (name) => startFrom(name, `Opened ${name}.`),
    renamed: followRule,
    extraButton: ["Play", playSaved],
  });
}

/** @param {Workshop} reply */
function folds(reply) {
  const sideBySide = () => ask("side by side", "workshop/side-by-side", draftBody()).reply?.map(pairedBars);
  return [
    fold("aims", "Aims", () => aimsPanel(reply)),
    reply.aims.length > 0 &&
      fold("search", "Find a rule that meets the aims", () => searchPanel(reply.controls)),
    fold("rosters", "Thieves and victims", () => rosters(reply)),
    fold("curves", "Curves, and posting", () => curves(reply)),
    fold("rule card", "Your rule in words", () => reply.card.map(block)),
    fold("side by side", "Every rule set, side by side", sideBySide),
  ];
}

/** The first screen: the argument that Footpad began with. */
function argument() {
  const { thieves, victims } = state.rule;
  const { reply, error } = ask("workshop argument", "workshop/argument", { thieves, victims });
  const invitation = h(
    "div.row",
    {},
    button("Change Noah's rule", () => startFrom("noah"), { class: "primary" }),
    button("Change the Handbook's", () => startFrom("handbook")),
  );
  const details = h("p.subtitle", {}, error ?? reply?.subtitle);
  return [
    answerBox({ headline: "Two rules for one blow.", details, isPinned: false }),
    h(
      "div.inputs.stack.narrow",
      {},
      reply && rivalBars(reply.rules, reply.rows),
      invitation,
      undoLine(),
      reply && fold("rosters", "Thieves and victims", () => rosters(reply)),
      fold("saved rules", "Your saved rules", () => savedRules(), menus().saved_rules.length > 0),
    ),
  ];
}

/** @param {import("../core/server.js").Answer<"workshop"> & { isFresh: boolean }} shown */
function oddsBox({ reply, error, isFresh }) {
  if (!reply) {
    const startAfresh = () => updateUndoably("Started afresh.", { rule: DEFAULTS.rule });
    const controls = error && h("div.row", {}, button("Start afresh", startAfresh));
    return answerBox({
      headline: error ? "No odds yet" : "Working it out",
      details: h("p.fault", {}, error),
      controls,
    });
  }
  const chart = reply.chart.length ? reply.chart.map(pairedBars) : h("p", {}, "Add a thief and a victim.");
  return answerBox({
    tone: reply.tone,
    headline: reply.headline,
    details: h("p.subtitle", {}, reply.subtitle),
    below: h(
      "div",
      { tabindex: "0", role: "group", "aria-label": "The aims and the odds" },
      aimList(reply, isFresh),
      chart,
    ),
  });
}

function editor() {
  const shown = ask("workshop", "workshop", draftBody());
  const { reply, isFresh } = shown;
  const { base, mark } = state.rule;
  const reset = () =>
    changeRule({ settings: {}, aims: null }, { notice: "Reset the settings and the aims." });
  const unready = { disabled: !(reply && isFresh) };
  const buttons = h(
    "div.row",
    {},
    button("Play this rule", () => reply && playTheDraft(reply), { class: "primary", ...unready }),
    button("Reset", reset),
    button("Download rule", () => reply && download(reply.file_name, reply.file), unready),
  );
  const chooseBase = (/** @type {string} */ name) => startFrom(name, "Started afresh from another rule.");
  return h(
    "div.workshop",
    { "aria-busy": String(!isFresh) },
    oddsBox(shown),
    h(
      "div.inputs.stack",
      {},
      ruleDoubt(base, mark, (accepted) => changeRule({ mark: accepted })),
      undoLine(),
      rulesMenu("Start from", base, chooseBase, "the two rules side by side"),
      aboutRules(base),
      buttons,
      reply && settingsPanel(reply.controls),
      h(
        "div",
        {},
        fold("saved rules", "Save and open", () => savedRules(reply)),
        reply && folds(reply),
      ),
    ),
  );
}

export const workshopView = () =>
  h("section", { key: "workshop", id: "workshop" }, state.rule.base ? editor() : argument());
