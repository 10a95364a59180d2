// What Blows and Feats show beside the answer: its working, its what-ifs and its assumptions.
/** @import { RulingView } from "../core/state.js" */
/** @import { Offer, RulingReply, Section, ShownGuess } from "../types.js" */
import { h } from "../core/dom.js";
import { box, button, fold, notes, tick } from "../parts/controls.js";
import { asList } from "../parts/options.js";
import { block, sectionBody } from "../parts/sheet.js";
import { ROLES, change, choose, formOf, optionsOf, setAction, setOptions } from "./question.js";

/** @param {RulingView} view @param {Offer} offer */
const offerButton = (view, { text, card, key, piece }) =>
  button(text, () => choose(ROLES[view][card], key, piece), { class: "offer" });

/** @param {RulingView} view @param {ShownGuess} guess */
function guessItem(view, { text, offer, label, example }) {
  if (!offer) return h("li", {}, text);
  const id = `guess ${offer.card} ${offer.key}`;
  const give = (/** @type {string} */ value) => choose(ROLES[view][offer.card], offer.key, value);
  const control = label
    ? box(id, label, "", give, { placeholder: example, inputmode: "decimal" })
    : offerButton(view, offer);
  return h("li", { key: id }, h("div", {}, text), control);
}

/** @param {RulingView} view @param {ShownGuess[]} guesses */
function assumptions(view, guesses) {
  const list = (/** @type {ShownGuess[]} */ some) =>
    h(
      "ul.list.guesses",
      {},
      some.map((each) => guessItem(view, each)),
    );
  const idle = guesses.filter((each) => !each.matters);
  const content = () => [
    list(guesses.filter((each) => each.matters)),
    idle.length > 0 && fold("idle guesses", "Those that change nothing here", () => list(idle)),
  ];
  return guesses.length > 0 && fold("guesses", "Assumed", content);
}

/** @param {RulingView} view @param {RulingReply} reply */
function refusalList(view, { refusals }) {
  const form = formOf(view);
  const waived = asList(optionsOf(form).allow);
  const allow = (/** @type {string[]} */ codes) =>
    setOptions(form.name, { ...optionsOf(form), allow: codes });
  const items = refusals.map(({ text, waive }) => {
    const waiver = waive && form.takes_waivers && button("Allow it anyway", () => allow([...waived, waive]));
    return h("li", {}, h("div", {}, text), waiver);
  });
  return [h("ul.list.refusals", {}, items), waived.length > 0 && button("Stop waiving", () => allow([]))];
}

/** If a sleeper has the victim's name, the DM says whether it is he. @param {RulingReply} reply */
function whoItIs(reply) {
  const choices = reply.who_it_could_be.map(({ value: id, text }) =>
    tick(text, id === reply.sleeper, () => change({ sleeper: { id } }), { type: "radio", name: "sleeper" }),
  );
  return choices.length > 0 && h("div.row", { role: "radiogroup", "aria-label": "Who is struck" }, choices);
}

/** What the DM must see before he trusts the answer. @param {RulingView} view @param {RulingReply} reply */
export const cautions = (view, reply) => [
  reply.sheet.readings.map((text) => h("p.reading", {}, text)),
  refusalList(view, reply),
  whoItIs(reply),
];

/** The assumption that is likeliest to make the answer wrong. @param {RulingView} view @param {RulingReply} reply */
export const chiefGuess = (view, { chief_guess: offer }) => offer && offerButton(view, offer);

/** @param {RulingView} view @param {RulingReply} reply */
function whatIfs(view, { what_ifs: offers, chief_guess: chief }) {
  const others = offers.filter((each) => each.card !== chief?.card || each.piece !== chief.piece);
  const buttons = others.map((each) => offerButton(view, each));
  return buttons.length > 0 && [h("h3", {}, "What if"), h("div.offers", {}, buttons)];
}

/** @param {RulingReply} reply */
function charts({ sheet, charts: armorCharts }) {
  const own = (/** @type {Section} */ chart) => fold("own chart", chart.title, () => sectionBody(chart));
  const ofArmor = (/** @type {Section} */ chart, /** @type {number} */ index) =>
    fold(`armor chart ${index}`, chart.title, () =>
      sectionBody(chart, ({ piece }) => choose("thief", "armor", piece)),
    );
  return [sheet.sections.filter(({ kind }) => kind === "chart").map(own), armorCharts.map(ofArmor)];
}

/** @param {RulingView} view @param {RulingReply} reply @param {boolean} isLogged If so, the log's own lines are shown. */
export function results(view, reply, isLogged) {
  const { sheet, other_blow: other } = reply;
  const working = sheet.sections.filter(({ kind }) => kind !== "why" && kind !== "chart");
  const switchBlow =
    other && button(other.text, () => setAction(view, other.action, other.options), { class: "offer" });
  return [
    !isLogged && working.map(block),
    notes(sheet.warnings),
    whatIfs(view, reply),
    reply.step !== "verdict" && switchBlow,
    assumptions(view, reply.guesses),
    charts(reply),
  ];
}
