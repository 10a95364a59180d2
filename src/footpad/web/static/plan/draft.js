// The plan being edited: one whole draft, or a copy of the plan in play that the DM is changing.
/** @import { PlanDraft, PlayReply, RulingQuestion } from "../types.js" */
import { bringIntoView, redraw, say, scrollToTop } from "../core/screen.js";
import { call } from "../core/server.js";
import { isSame, newId, state, update, updateUndoably, withKey } from "../core/state.js";
import { night } from "../night/night.js";

/** @typedef {Record<string, any>} Keys The keys of a plan, a stage or a try, as in a plan file. A stage also has an `id`. */
/** @typedef {"stage" | "getaway"} ListName */

/** The id of the one stage that is open. */
export let openStageId = "";

export const draft = () => state.plan_change?.draft ?? state.plan;

/** The plan in play, unless the Plan view is showing a draft in its place. */
export function playShown() {
  if (state.plan_change || state.plan_shown === "draft") return null;
  return night()?.play;
}

/** @param {Keys} data @param {ListName} name @returns {Keys[]} */
export const stagesOf = (data, name) => (Array.isArray(data[name]) ? data[name] : []);

/** @param {Keys} data */
export const everyStage = (data) => [...stagesOf(data, "stage"), ...stagesOf(data, "getaway")];

/** @param {PlanDraft} plan @param {string} [notice] What to say beside Undo, if it is a sweeping change. */
export function setDraft(plan, notice) {
  const changes = state.plan_change ? { plan_change: { ...state.plan_change, draft: plan } } : { plan };
  if (notice) updateUndoably(notice, changes);
  else update(changes);
}

/** @param {Keys} data @param {string} [notice] */
export const setData = (data, notice) => setDraft({ ...draft(), data }, notice);

/** @param {ListName} name @param {Keys[]} stages @param {string} [notice] */
export const setStages = (name, stages, notice) => setData(withKey(draft().data, name, stages), notice);

/** @param {string} [id] With none, the open stage is closed. */
export function openStage(id = "") {
  openStageId = id;
  redraw();
  if (id) bringIntoView(`stage ${id}`);
}

/** @param {ListName} list @param {Keys} keys */
export function appendStage(list, keys) {
  const id = newId();
  setStages(list, [...stagesOf(draft().data, list), { ...keys, id }]);
  return id;
}

/** @param {PlanDraft} plan @param {string} notice */
export function startDraft(plan, notice) {
  openStage();
  updateUndoably(notice, { plan, plan_change: null, plan_shown: night()?.play ? "draft" : "" });
  scrollToTop();
}

/** @param {string} name @param {boolean} isAnExample */
export async function openPlan(name, isAnExample = false) {
  const { reply, error } = await call("plans/open", { name, is_an_example: isAnExample });
  say("plans", error);
  if (reply) startDraft(reply, `Opened ${name}.`);
}

/** Edit a copy of the plan in play. The party is not affected until the DM confirms it. @param {PlayReply} play */
export function startChanging(play) {
  update({ plan_change: { version_id: play.version_id, draft: play.draft, stage_id: "" } });
}

/** Add a ruling's question as the last stage. It keeps its own actor and rules. @param {Keys} stage @param {RulingQuestion} question */
export function addStage({ who, ...keys }, { rules, switches = {} }) {
  const play = playShown();
  if (play?.stage_id) startChanging(play);
  else if (play) update({ plan_shown: "draft" });

  const { data } = draft();
  const context = Object.entries({ who, rules, settings: switches }).filter(
    ([, value]) => !isSame(value, {}),
  );
  if (!data.who && !everyStage(data).length) setData({ ...data, ...Object.fromEntries(context) });
  const own = context.filter(([key, value]) => !isSame(value, draft().data[key]));
  appendStage("stage", { ...keys, ...Object.fromEntries(own) });

  const seePlan = () => {
    say("added");
    update({ view: "plan" });
  };
  const number = stagesOf(draft().data, "stage").length;
  const reminder = state.plan_change ? " Confirm the change there." : "";
  say("added", {
    text: `Added to the plan, as stage ${number}.${reminder}`,
    buttons: [["See the plan", seePlan]],
  });
}
