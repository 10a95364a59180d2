// The Blows and Feats views: the answer, and under it who does what.
/** @import { RulingView } from "../core/state.js" */
/** @import { Control, Form, RulingReply, Sheet } from "../types.js" */
import { h } from "../core/dom.js";
import { ask } from "../core/server.js";
import { amend, state } from "../core/state.js";
import { loggedEntry } from "../night/night.js";
import { fold, menu, message, notes, tick } from "../parts/controls.js";
import { aboutRules, campaignSwitches, markOf, menus, ruleDoubt, rulesMenu } from "../parts/menus.js";
import { optionFields } from "../parts/options.js";
import { block, lines } from "../parts/sheet.js";
import { card } from "./card.js";
import { throwOf } from "./dice.js";
import {
  change,
  formOf,
  formsOf,
  optionsOf,
  questionOf,
  rulesInUse,
  setAction,
  setOptions,
} from "./question.js";
import { cautions, chiefGuess, results } from "./results.js";
import { verdictBox } from "./verdict.js";

/** @param {Form} form @param {Control[]} controls */
const fieldsFor = (form, controls) =>
  optionFields(form.name, form, controls, optionsOf(form), (options) => setOptions(form.name, options));

/** @param {RulingView} view */
function optionsAndRules(view) {
  const form = formOf(view);
  const rare = form.controls.filter((each) => !each.is_common);
  const chosen = rare.filter(({ key }) => optionsOf(form)[key]);
  const switched = menus().switches.filter(({ value }) => value);
  const inUse = [...chosen, ...switched].map(({ label }) => label).join(", ");
  const content = () =>
    h(
      "div.fields",
      {},
      fieldsFor(form, rare),
      rulesMenu("Rules", rulesInUse(), (name) => change({ rules: name, rules_mark: markOf(name) })),
      view === "blows" && aboutRules(rulesInUse()),
      h("h3.wide", {}, "This campaign"),
      campaignSwitches(),
    );
  return fold("options", ["Options and rules ", h("small", {}, inUse)], content);
}

/** @param {RulingReply} [reply] */
function blowInputs(reply) {
  const kinds = formsOf("blows").map(({ name, label }) =>
    tick(label, name === formOf("blows").name, () => setAction("blows", name), {
      type: "radio",
      name: "blow",
    }),
  );
  const [thiefsFacts = [], victimsFacts = []] = reply?.chief_facts ?? [];
  return [
    h("div.row", { role: "radiogroup", "aria-label": "What is tried" }, kinds),
    h("div.sides", {}, card("thief", "Thief", thiefsFacts), card("victim", "Victim", victimsFacts)),
  ];
}

/** @param {RulingReply} [reply] */
function featInputs(reply) {
  const form = formOf("feats");
  const kinds = formsOf("feats").map(({ name, label }) => ({ value: name, text: label }));
  const common = form.controls.filter(
    ({ key, is_common }) => is_common && !reply?.idle_options.includes(key),
  );
  const needed = common.filter((each) => each.is_required);
  const optional = common.filter((each) => !each.is_required);
  const kind = menu("What is tried", form.name, kinds, (name) => setAction("feats", name));
  return [
    h("div.fields", {}, kind, fieldsFor(form, needed)),
    card("thief", "Who", reply?.chief_facts[0] ?? []),
    h("div.fields", {}, fieldsFor(form, optional)),
  ];
}

/** A look-up, such as the player's card, as it is printed. @param {Sheet} sheet */
const onPaper = (sheet) =>
  h(
    "div.paper",
    { "aria-hidden": "true" },
    h("h2", {}, sheet.headline),
    h("p", {}, sheet.subtitle),
    notes(sheet.readings),
    sheet.sections.map(block),
  );

/** @param {RulingView} view */
export function rulingView(view) {
  const held = throwOf(view);
  const body = { question: questionOf(view), dice: held?.dice ?? null, ruling_id: held?.id };
  const shown = ask(`ruling ${view}`, "ruling", body);
  const { reply, isFresh } = shown;
  const isFinal = held && held.mode !== "correcting";
  const verdict = isFinal ? loggedEntry(held.id)?.ruling?.verdict : undefined;
  // An answer to an earlier question stays in view, but its buttons do nothing.
  const outdated = { inert: !isFresh };

  const rolls = h(
    "div.rolls.stack",
    { class: verdict && "logged" },
    h("p.subtitle", {}, verdict?.subtitle ?? reply?.sheet.subtitle),
    verdict && lines(verdict.lines ?? []),
  );
  return h(
    "section",
    { key: view, id: view, "aria-busy": String(!isFresh && !verdict) },
    ruleDoubt(rulesInUse(), state.rules_mark, (mark) => amend({ rules_mark: mark })),
    verdictBox(view, held, shown),
    message("added"),
    h("div.cautions.stack", outdated, reply && cautions(view, reply)),
    h(
      "div.columns",
      {},
      rolls,
      h(
        "div.inputs.stack",
        {},
        view === "blows" ? blowInputs(reply) : featInputs(reply),
        h("div.stack", outdated, reply && chiefGuess(view, reply)),
        optionsAndRules(view),
      ),
      h("div.results.stack.working", outdated, reply && results(view, reply, Boolean(verdict))),
    ),
    reply?.step === "no dice" && onPaper(reply.sheet),
  );
}
