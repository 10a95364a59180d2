// The Workshop: a rule's aims and odds, which follow every change to it.
/** @import { Panel, Workshop } from "../types.js" */
import { download } from "../core/device.js";
import { h } from "../core/dom.js";
import { scrollToTop } from "../core/screen.js";
import { ask, save } from "../core/server.js";
import { amend, state } from "../core/state.js";
import { interruption, nightStrip } from "../night/strip.js";
import { button, copyButton, fold, isWide, menu, undoLine } from "../parts/controls.js";
import { documentsPanel } from "../parts/documents.js";
import { aboutRules, markOf, menus, ruleDoubt, rulesMenu } from "../parts/menus.js";
import { block, pairedBars } from "../parts/sheet.js";
import { change } from "../rulings/question.js";
import { aimForm, aimList, roster } from "./aims.js";
import { changeRule, draftBody, startFrom, versionOf } from "./draft.js";
import { chartFile, curvePanels } from "./plot.js";
import { searchPanel } from "./search.js";
import { settingsPanel } from "./settings.js";

/** @param {Panel} panel */
const panel = ({ title, rows }) => h("div", {}, h("h3", {}, title), pairedBars(rows));

/** @param {Workshop} reply */
function curves(reply) {
  const key = state.rule.curve;
  const drawn = key
    ? ask("curve", "workshop/curve", { ...draftBody(), key })
    : { reply: reply.post, error: "", isFresh: true };
  const post = drawn.isFresh && drawn.reply;
  const saveChart = () => post && download("footpad-chart.svg", chartFile(post, reply.chart));
  return h(
    "div.stack",
    {},
    menu("Draw lines over", key, [{ value: "", text: "nothing" }, ...reply.curves], (curve) =>
      changeRule({ curve }),
    ),
    h("small", {}, "Solid: knocked out. Dashed: slain or dying."),
    h("p.fault", {}, drawn.error),
    drawn.reply?.curves && h("div.panels", {}, curvePanels(drawn.reply.curves)),
    h(
      "div.row",
      {},
      copyButton("Copy table", post ? post.table : ""),
      button("Save chart", saveChart, { disabled: !post }),
    ),
  );
}

function savedRules() {
  /** @param {string} old @param {string} name */
  const follow = (old, name) =>
    amend({
      ...(state.rules === old && { rules: name, rules_mark: "" }),
      ...(state.rule.base === old && { rule: { ...state.rule, base: name, mark: "" } }),
    });
  const playIt = (/** @type {string} */ name) => [
    change({ view: "blows", rules: name, rules_mark: markOf(name) }),
    scrollToTop(),
  ];
  return documentsPanel({
    folder: "rules",
    noun: "rule",
    saved: menus().saved_rules,
    opened: state.rule.base,
    store: (name, replace) => save("rules/save", { ...draftBody(), name, replace, version: versionOf() }),
    stored: ({ name }) => [
      follow(name, name),
      changeRule({ base: name, mark: "", version: "", settings: {}, aims: null }),
    ],
    open: (name) => startFrom(name, `Opened ${name}.`),
    renamed: follow,
    use: ["Play", playIt],
  });
}

/** @param {Workshop} reply */
function folds(reply) {
  const sideBySide = () => ask("side by side", "workshop/side-by-side", draftBody()).reply?.map(panel);
  const rosters = () => [
    h("h3", {}, "Thieves"),
    roster("thieves", "thief", reply.thieves),
    h("h3", {}, "Victims"),
    roster("victims", "victim", reply.victims),
  ];
  return [
    fold("new aim", "Add an aim", () => aimForm(reply)),
    fold("rosters", "Thieves and victims", rosters),
    fold("search", "Find a rule", () => searchPanel(reply.controls)),
    fold("curves", "Curves, and posting", () => curves(reply)),
    fold("rule card", "Your rule in words", () => reply.card.map(block)),
    fold("side by side", "Every rule set, side by side", sideBySide),
  ];
}

export function workshopView() {
  const { reply, error, isFresh } = ask("workshop", "workshop", draftBody());
  const { base, mark } = state.rule;
  const chart = () =>
    reply?.chart.length ? reply.chart.map(panel) : h("p", {}, "Add a thief and a victim.");
  const answer = h(
    "div.answer",
    {
      class: error ? "grave" : reply?.met ? "good" : "bad",
      tabindex: "0",
      role: "group",
      "aria-label": "The aims and the odds",
    },
    h(
      "div",
      { role: "status" },
      h("h2", {}, reply?.headline ?? (error ? "No odds yet" : "Working it out")),
      h("p.subtitle", {}, reply?.subtitle ?? error),
    ),
    interruption(),
    undoLine(),
    reply && [
      aimList(reply, isFresh),
      isWide() || !reply.aims.length ? chart() : fold("workshop chart", "The odds on each victim", chart),
    ],
  );
  const reset = () => changeRule({ settings: {}, aims: null }, { said: "Reset the settings and the aims." });
  const saveFile = () => reply && download(reply.file_name, reply.file);
  return h(
    "section.workshop",
    { key: "workshop", id: "workshop", "aria-busy": String(!isFresh) },
    answer,
    h(
      "div.inputs.stack",
      {},
      ruleDoubt(base, mark, (accepted) => changeRule({ mark: accepted })),
      nightStrip(),
      rulesMenu("Start from", base, (name) => startFrom(name, "Started afresh from another rule.")),
      aboutRules(base),
      reply && settingsPanel(reply.controls),
      h(
        "div.row",
        {},
        button("Reset", reset),
        button("Download rule", saveFile, { disabled: !(reply && isFresh) }),
      ),
      h("div", {}, fold("saved rules", "Save and play", savedRules), reply && folds(reply)),
    ),
  );
}
