// The Blows and Feats views.
/** @import { RulingView } from "../core/state.js" */
/** @import { Offer, RulingReply, ShownGuess } from "../types.js" */
import { h } from "../core/dom.js";
import { ask } from "../core/server.js";
import { amend, state } from "../core/state.js";
import { nightPanel } from "../night/log.js";
import { loggedRuling } from "../night/night.js";
import { nightStrip } from "../night/strip.js";
import { box, button, fold, isWide, message, notes, tick } from "../parts/controls.js";
import { aboutRules, campaignSwitches, markOf, menus, ruleDoubt, rulesMenu } from "../parts/menus.js";
import { asList, optionFields } from "../parts/options.js";
import { block, lines, sectionBody } from "../parts/sheet.js";
import { card } from "./card.js";
import { throwOf } from "./dice.js";
import * as question from "./question.js";
import { verdictBox } from "./verdict.js";

const { ROLES, change, choose, formOf, optionsOf, setAction, setOptions } = question;

/** @param {RulingView} view @param {Offer} offer */
const offerButton = (view, { text, card: place, key, piece }) =>
  button(text, () => choose(ROLES[view][place], key, piece), { class: "offer" });

/** @param {RulingView} view @param {ShownGuess} guess */
function guessItem(view, { text, offer, label, example }) {
  if (!offer) return h("li", {}, text);
  const state = (/** @type {string} */ value) => choose(ROLES[view][offer.card], offer.key, value);
  const control = label
    ? box(`guess ${offer.card} ${offer.key}`, label, "", state, { placeholder: example })
    : offerButton(view, offer);
  return h("li", { key: `${offer.card} ${offer.key}` }, h("div", {}, text), control);
}

/** @param {RulingView} view @param {ShownGuess[]} guesses */
function assumptions(view, guesses) {
  const list = (/** @type {boolean} */ matters) =>
    h(
      "ul.list.guesses",
      {},
      guesses.filter((each) => each.matters === matters).map((each) => guessItem(view, each)),
    );
  const hasIdle = guesses.some((each) => !each.matters);
  const content = () => [
    list(true),
    hasIdle && fold("idle guesses", "Those that change nothing here", () => list(false)),
  ];
  return guesses.length > 0 && fold("guesses", "Assumed", content, isWide());
}

/** What stands right under the verdict. @param {RulingView} view @param {RulingReply} reply @param {string} [subtitle] */
function about(view, { sheet, refusals, weightiest }, subtitle) {
  const form = formOf(view);
  const waived = asList(optionsOf(form).allow);
  const allow = (/** @type {string[]} */ codes) =>
    setOptions(form.name, { ...optionsOf(form), allow: codes });
  const refused = refusals.map(({ text, waive }) =>
    h(
      "li",
      {},
      h("div", {}, text),
      waive && form.takes_waivers && button("Allow it anyway", () => allow([...waived, waive])),
    ),
  );
  return [
    h("p.subtitle", {}, subtitle ?? sheet.subtitle),
    sheet.readings.map((text) => h("p.reading", {}, text)),
    refused.length > 0 && h("ul.list.refusals", {}, refused),
    waived.length > 0 && button("Stop waiving", () => allow([])),
    weightiest && offerButton(view, weightiest),
  ];
}

/** @param {RulingView} view @param {RulingReply} reply @param {boolean} isLogged */
function results(view, reply, isLogged) {
  const { sheet, weightiest, other_blow: other } = reply;
  // The weightiest guess already has its button under the verdict.
  const whatIfs = reply.what_ifs.filter(
    (each) => !(each.card === weightiest?.card && each.piece === weightiest.piece),
  );
  const working = sheet.sections.filter(({ kind }) => !["why", "chart"].includes(kind));
  const chart = (/** @type {RulingReply["charts"][number]} */ section, isOfArmor = false) =>
    fold(`chart ${isOfArmor ? section.title.split(" ")[0] : "own"}`, section.title, () =>
      sectionBody(section, isOfArmor ? ({ piece }) => choose("thief", "armor", piece) : undefined),
    );
  return [
    !isLogged && working.map(block),
    notes(sheet.warnings),
    whatIfs.length > 0 && [
      h("h3", {}, "What if"),
      h(
        "div.offers",
        {},
        whatIfs.map((each) => offerButton(view, each)),
      ),
    ],
    other &&
      reply.step !== "verdict" &&
      button(other.text, () => setAction(view, other.action, other.options), { class: "offer" }),
    assumptions(view, reply.guesses),
    sheet.sections.filter(({ kind }) => kind === "chart").map((section) => chart(section)),
    reply.charts.map((section) => chart(section, true)),
  ];
}

/** @param {RulingView} view */
function inputs(view) {
  const form = formOf(view);
  const [values, rules] = [optionsOf(form), question.rulesInUse()];
  const fields = (/** @type {boolean} */ isCommon) =>
    optionFields(
      form.name,
      form,
      form.controls.filter((each) => each.is_common === isCommon),
      values,
      (options) => setOptions(form.name, options),
    );
  const actions = question
    .formsOf(view)
    .map(({ name, label }) =>
      tick(label, name === form.name, () => setAction(view, name), { type: "radio", name: "action" }),
    );
  const folded = form.controls
    .filter((each) => !each.is_common && values[each.key])
    .map(({ label }) => label);
  const switched = menus()
    .switches.filter(({ value }) => value)
    .map(({ label }) => label);
  const title = ["Options and rules ", h("small", {}, [...folded, ...switched].join(", "))];
  const more = () =>
    h(
      "div.fields",
      {},
      fields(false),
      rulesMenu("Rules", rules, (name) => change({ rules: name, rules_mark: markOf(name) })),
      view === "blows" && aboutRules(rules),
      h("h3.wide", {}, "This campaign"),
      campaignSwitches(),
    );
  return [
    h("div.row", { role: "radiogroup", "aria-label": "What is tried" }, actions),
    form.controls.some((each) => each.is_common) && h("div.fields", {}, fields(true)),
    card("thief", "Thief"),
    view === "blows" && card("victim", "Victim"),
    fold("options", title, more, isWide()),
  ];
}

/** @param {RulingView} view */
export function rulingView(view) {
  const held = throwOf(view);
  const shown = ask(`ruling ${view}`, "ruling", {
    question: question.questionOf(view),
    dice: held?.dice ?? null,
  });
  const { reply, isFresh } = shown;
  const final = held && held.mode !== "correcting" ? loggedRuling(held.id)?.verdict : undefined;
  // An answer to an earlier question stays in view, but its buttons do nothing.
  const outdated = { inert: !isFresh };
  const sheet = reply?.step === "no dice" && reply.sheet;
  return h(
    "section",
    { key: view, id: view, "aria-busy": String(!isFresh && !final) },
    ruleDoubt(question.rulesInUse(), state.rules_mark, (mark) => amend({ rules_mark: mark })),
    verdictBox(view, held, shown),
    h(
      "div.columns",
      {},
      h(
        "div.about.stack",
        outdated,
        reply && about(view, reply, final?.subtitle),
        final && lines(final.lines ?? []),
        message("added"),
      ),
      h("div.inputs.stack", {}, nightStrip(), inputs(view)),
      h(
        "div.results.stack",
        {},
        h("div.stack.working", outdated, reply && results(view, reply, Boolean(final))),
        nightPanel(),
      ),
    ),
    sheet &&
      h(
        "div.paper",
        { "aria-hidden": "true" },
        h("h2", {}, sheet.headline),
        h("p", {}, sheet.subtitle),
        notes(sheet.readings),
        sheet.sections.map(block),
      ),
  );
}
