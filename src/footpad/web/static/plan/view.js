// The Plan view: building a heist, and its odds.
/** @import { PlanChange } from "../core/state.js" */
/** @import { PlanReply } from "../types.js" */
/** @import { ListName } from "./draft.js" */
import { h } from "../core/dom.js";
import { ask } from "../core/server.js";
import { state, update } from "../core/state.js";
import { night } from "../night/night.js";
import { answerBox } from "../night/prompt.js";
import { button, copyButton, fold, menu, message, notes, undoLine } from "../parts/controls.js";
import { menus } from "../parts/menus.js";
import { bars, block } from "../parts/sheet.js";
import { rulesInUse } from "../rulings/question.js";
import {
  appendStage,
  draft,
  everyStage,
  openPlan,
  openStage,
  playShown,
  setData,
  setStages,
  stagesOf,
} from "./draft.js";
import { withActorReplaced } from "./people.js";
import { heistPicture } from "./picture.js";
import { confirmChange, play, playing } from "./playing.js";
import { planSettings, savedPlans } from "./settings.js";
import { stageEditor } from "./stage-editor.js";
import { newTry, waiving } from "./tries.js";

/** @typedef {import("../core/server.js").Answer<"plan"> & { isFresh: boolean }} Shown */

/** @param {ListName} list */
const addStageTo = (list) => openStage(appendStage(list, newTry("check")));

function eachArmor() {
  const { reply: changes = [], isFresh } = ask("plan armor", "plan/each-armor", draft());
  const chart = bars(
    changes.map(({ bar }) => bar),
    ({ label }, index) => setData(changes[index].data, `Changed to ${label}.`),
  );
  return h("div", { inert: !isFresh, "aria-busy": String(!isFresh) }, chart);
}

/** @param {PlanReply} reply */
function refusalList({ refusals }) {
  /** @param {string} id @param {string} code */
  function allow(id, code) {
    const stages = stagesOf(draft().data, "stage");
    setStages(
      "stage",
      stages.map((stage) => (stage.id === id ? waiving(stage, code) : stage)),
    );
  }
  const items = refusals.map(({ text, stage_id: id, waive }) =>
    h("li", {}, h("div", {}, text), waive && button("Allow it anyway", () => allow(id, waive))),
  );
  return h("ul.list.refusals", {}, items);
}

/** @param {PlanReply} reply */
function figures({ sheet, what_ifs: whatIfs, assumptions }) {
  const offers = whatIfs.map(({ bar, data }) =>
    button(bar.label, () => setData(data, `Applied ${bar.label}.`), { class: "offer" }),
  );
  return [
    sheet.sections.filter(({ kind }) => kind === "odds" || kind === "facts").map(block),
    offers.length > 0 && [h("h3", {}, "What if"), h("div.offers", {}, offers)],
    notes([...sheet.readings, ...sheet.warnings]),
    assumptions.length > 0 && fold("plan guesses", "Assumed", () => notes(assumptions)),
    fold("plan armor", "The whole job in each armor", eachArmor),
  ];
}

/** A creature who was renamed or removed gets a button that mends the plan. @param {Shown} shown */
function mendingButtons({ value = "", choices = [] }) {
  const mend = (/** @type {string} */ line) => setData(withActorReplaced(draft().data, value, line));
  return h(
    "div.offers",
    {},
    choices.map((line) => button(line, () => mend(line))),
  );
}

/** @param {PlanChange} change @param {Shown} shown */
function goingOnFrom(change, { reply }) {
  const stages = everyStage(change.draft.data).map(({ id }) => {
    const row = reply?.rows[id];
    return { value: id, text: row ? `the start of ${row.number}. ${row.name}` : "a new stage" };
  });
  const choices = [{ value: "", text: "the try that they are at" }, ...stages];
  return menu("They go on from", change.stage_id, choices, (id) =>
    update({ plan_change: { ...change, stage_id: id } }),
  );
}

/** @param {Shown} shown */
function draftButtons({ reply, isFresh }) {
  if (state.plan_change) {
    const cancel = button("Cancel", () => update({ plan_change: null }));
    return h("div.row", {}, button("Go on with this plan", confirmChange, { class: "primary" }), cancel);
  }
  const playButton = button("Play", () => play(), {
    class: "primary",
    disabled: isFresh && !reply?.is_allowed,
  });
  return h("div.row", {}, playButton, copyButton("Copy", isFresh && reply ? reply.text : ""));
}

/** @param {Shown} shown */
function oddsBox(shown) {
  const { reply, error } = shown;
  const parts = { controls: draftButtons(shown), below: message("play") };
  if (error)
    return answerBox({ ...parts, tone: "grave", headline: "No odds yet", details: h("p.fault", {}, error) });
  const subtitle = state.plan_change
    ? "Changing the plan in play. The odds are from its start."
    : reply?.sheet.subtitle;
  return answerBox({
    ...parts,
    tone: reply?.sheet.tone,
    headline: reply?.sheet.headline ?? "Working it out",
    details: h("p.subtitle", {}, subtitle),
  });
}

/** A line on the plan in play, while the view shows another. */
function backToThePlay() {
  const inPlay = night()?.play;
  if (!inPlay || state.plan_change) return null;
  const goBack = button("Back to it", () => update({ plan_shown: "" }));
  return h("div.row.news", {}, h("p", {}, `A plan is in play. ${inPlay.headline}`), goBack);
}

function planning() {
  const shown = ask("plan", "plan", draft());
  const { reply, error, isFresh } = shown;
  const picture = heistPicture({
    data: draft().data,
    rows: reply?.rows ?? {},
    currentId: state.plan_change ? night()?.play?.stage_id : "",
    opened: (id) => stageEditor(id, error),
  });
  const additions = h(
    "div.row",
    {},
    button("Add a stage", () => addStageTo("stage")),
    button("Add to the getaway", () => addStageTo("getaway")),
  );
  const saving = fold("saved plans", "Save, open and download", savedPlans);
  return [
    oddsBox(shown),
    h(
      "div.cautions.stack",
      {},
      state.plan_change && goingOnFrom(state.plan_change, shown),
      backToThePlay(),
      undoLine(),
      mendingButtons(shown),
      reply && refusalList(reply),
    ),
    h(
      "div.columns",
      { "aria-busy": String(!isFresh) },
      h("div.inputs.stack", {}, picture, additions, planSettings(), saving),
      h("div.results.stack.working", { inert: !isFresh }, reply && figures(reply)),
    ),
  ];
}

function empty() {
  function begin() {
    setData({ who: state.thief, rules: rulesInUse(), ...draft().data });
    addStageTo("stage");
  }
  const examples = menus().examples.map((name) =>
    button(name, () => openPlan(name, true), { class: "offer" }),
  );
  const controls = h("div.row", {}, button("Add a stage", begin, { class: "primary" }));
  return [
    answerBox({ headline: "No plan yet.", controls }),
    h(
      "div.inputs.stack.narrow",
      {},
      backToThePlay(),
      undoLine(),
      h("h3", {}, "Or open an example, and change it"),
      examples,
      fold("saved plans", "Save, open and download", savedPlans, menus().saved_plans.length > 0),
    ),
  ];
}

function content() {
  const now = night();
  const inPlay = playShown();
  if (now && inPlay) return playing(now, inPlay);
  return state.plan_change || everyStage(draft().data).length > 0 ? planning() : empty();
}

export const planView = () => h("section", { key: "plan", id: "plan" }, content());
