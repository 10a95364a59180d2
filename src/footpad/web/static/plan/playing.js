// The Plan view while a plan is in play, and the ways into and out of play.
/** @import { NightReply, PlayReply } from "../types.js" */
import { h } from "../core/dom.js";
import { focusOn, say, scrollToTop } from "../core/screen.js";
import { isSame, state, update, updateUndoably } from "../core/state.js";
import { give, night, startNewNight } from "../night/night.js";
import { answerBox, nightDie } from "../night/prompt.js";
import { undoButton } from "../night/tonight.js";
import { DIE_BOX, button, copyButton } from "../parts/controls.js";
import { block, lines } from "../parts/sheet.js";
import { draft, everyStage, openStage, startChanging } from "./draft.js";
import { heistPicture } from "./picture.js";

function showThePlay() {
  say("play");
  update({ plan_shown: "", plan_change: null });
  openStage();
  scrollToTop();
  focusOn(DIE_BOX);
}

/** Ask first if the night has begun, since the plan would take over its clock. @param {string} [stageId] */
export function play(stageId) {
  /** @param {boolean} isANewNight */
  async function begin(isANewNight) {
    const command = /** @type {const} */ ({ type: "BeginPlan", draft: draft(), stage_id: stageId });
    const hasBegun = isANewNight ? await startNewNight({ first_command: command }) : await give(command);
    if (hasBegun) showThePlay();
  }
  const now = night();
  if (!now?.log.length) return begin(false);
  scrollToTop();
  return say("play", {
    text: `Tonight has reached ${now.status.toLowerCase()}. A new night keeps this one in the history.`,
    buttons: [
      ["Play in a new night", () => begin(true)],
      ["Play on in this night", () => begin(false)],
    ],
  });
}

export async function confirmChange() {
  if (!state.plan_change) return;
  const { version_id, draft: changed, stage_id } = state.plan_change;
  if (await give({ type: "ChangePlan", version_id, draft: changed, stage_id: stage_id || null }))
    showThePlay();
}

/** The plan becomes the draft again, with any changes that were made in play. @param {PlayReply} shown */
async function putAway(shown) {
  if (!(await give({ type: "PutPlanAway" }))) return;
  const isAnother = everyStage(state.plan.data).length > 0 && !isSame(state.plan.data, shown.draft.data);
  if (isAnother) updateUndoably("This is the plan as it was played.", { plan: shown.draft });
  else update({ plan: shown.draft });
}

/** @param {NightReply} now @param {PlayReply} shown */
function playBox({ prompt, account }, shown) {
  const prospects = h("b.prospects", {}, shown.prospects);
  if (prompt?.is_the_plans) {
    const details = h("p.subtitle", {}, prompt.about, " ", prospects);
    return answerBox({ headline: prompt.text, details, controls: nightDie(prompt), showsTheOwedRoll: true });
  }
  const afterwards = h(
    "div.row",
    {},
    copyButton("Copy the account", account, "ending"),
    button("Back to the plan", () => putAway(shown), { class: "primary" }),
  );
  const details = h("p.subtitle", {}, prospects);
  return answerBox({ tone: shown.tone, headline: shown.headline, details, controls: afterwards });
}

/** @param {NightReply} now @param {PlayReply} shown */
function departures(now, shown) {
  const latest = now.log.find(({ kind }) => kind === "try");
  const thisStage = [
    button("Made", () => give({ type: "DeclareStage", is_made: true })),
    button("Failed", () => give({ type: "DeclareStage", is_made: false })),
    button("Skip", () => give({ type: "SkipStage" })),
  ];
  const goBack = button("Go back to the job", () => give({ type: "GoBackToTheJob" }), { class: "offer" });
  return [
    shown.can_go_back_to_the_job && goBack,
    h("div.row", { role: "group", "aria-label": "This stage" }, shown.stage_id && thisStage, undoButton(now)),
    h("p.fault", {}, now.unused_dice),
    latest && h("div.latest", {}, h("p", { role: "status" }, latest.outcome), lines(latest.lines)),
  ];
}

/** @param {NightReply} now @param {PlayReply} shown */
export function playing(now, shown) {
  const isUnderWay = Boolean(shown.stage_id);
  /** @param {string} id */
  async function goTo(id) {
    if (await give({ type: "GoToStage", stage_id: id })) showThePlay();
  }
  const picture = heistPicture({
    data: shown.draft.data,
    rows: shown.rows,
    currentId: shown.stage_id,
    opened: (id) =>
      isUnderWay &&
      h(
        "div.row",
        {},
        button("Go here", () => goTo(id)),
      ),
  });
  const planButtons = h(
    "div.row",
    {},
    isUnderWay && button("Change the plan", () => startChanging(shown)),
    isUnderWay && button("Stop playing", () => putAway(shown)),
    button("Prepare another", () => update({ plan_shown: "draft" })),
  );
  return [
    playBox(now, shown),
    h(
      "div.columns",
      {},
      h("div.inputs.stack", {}, departures(now, shown), picture, planButtons),
      h("div.results.stack", {}, block(shown.endings)),
    ),
  ];
}
