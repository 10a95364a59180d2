// The plan being edited: one whole draft, with its own people and rules. While it is being played, the
// night holds it, and every edit is an event.
/** @import { PlanDraft, Question } from "../types.js" */
import { focusOn, passing, redraw, say, scrollToTop } from "../core/screen.js";
import { call } from "../core/server.js";
import { DEFAULTS, amend, isSame, newId, state, update, updateUndoably, withKey } from "../core/state.js";
import { declare, night, send } from "../night/night.js";
import { NIGHT_DIE } from "../night/strip.js";
import { setFold } from "../parts/controls.js";

/** @typedef {Record<string, any>} Keys The keys of a plan, a stage or a try, as in a plan file. */
/** @typedef {"stage" | "getaway"} ListName */

let editsOnTheirWay = 0;

/** The play of the plan in this view, even if it is paused. */
export function ownPlay() {
  const play = night()?.play;
  const isOwn = state.plan === DEFAULTS.plan || (state.plan.id ?? "") === play?.draft.id;
  return isOwn ? play : null;
}

export function activePlay() {
  const play = ownPlay();
  return play && !play.is_paused ? play : null;
}

export const draft = () => (editsOnTheirWay ? state.plan : (activePlay()?.draft ?? state.plan));

/** @param {Keys} tables @param {ListName} name @returns {Keys[]} */
export const stagesOf = (tables, name) => (Array.isArray(tables[name]) ? tables[name] : []);

/** @param {PlanDraft} plan @param {string} [said] What to say beside Undo, if it is a sweeping change. */
export function setDraft(plan, said) {
  if (activePlay()) {
    editsOnTheirWay += 1;
    amend({ plan });
    send("night/play", () => ({ draft: plan })).finally(() => [(editsOnTheirWay -= 1), redraw()]);
  } else if (said) updateUndoably(said, { plan });
  else update({ plan });
}

/** @param {Keys} tables @param {string} [said] */
export const setTables = (tables, said) => setDraft({ ...draft(), tables }, said);

/** @param {ListName} name @param {Keys[]} stages @param {string} [said] */
export const setStages = (name, stages, said) => setTables(withKey(draft().tables, name, stages), said);

/** Only one stage is open at a time. @param {string} [id] */
export function openStage(id) {
  for (const key of Object.keys(passing.folds)) if (/^(stage|getaway) \d+$/.test(key)) setFold(key, false);
  if (id) setFold(id, true);
}

/** @param {PlanDraft} plan @param {string} said */
export function startDraft(plan, said) {
  openStage();
  updateUndoably(said, { plan: { ...plan, id: newId() } });
}

/** @param {string} name @param {boolean} isAnExample */
export async function openPlan(name, isAnExample = false) {
  const { reply, error } = await call("plans/open", { name, is_an_example: isAnExample });
  say("plans", error);
  if (!reply) return;
  startDraft(reply, `Opened ${name}.`);
  scrollToTop();
}

/** Add a ruling's question as the last stage. It keeps its own actor and rules. @param {Keys} stage @param {Question} question */
export function addStage({ who, ...keys }, { rules, switches = {} }) {
  const stages = stagesOf(draft().tables, "stage");
  if (!draft().tables.who && !stages.length) {
    const top = withKey({ who, rules }, "settings", Object.keys(switches).length ? switches : "");
    update({ plan: { id: newId(), tables: { ...top, stage: [keys] } } });
  } else {
    const { tables } = draft();
    const own = Object.entries({ who, rules, settings: switches }).filter(
      ([key, value]) => !isSame(value, tables[key] ?? {}) && !isSame(value, {}),
    );
    setStages("stage", [...stages, { ...keys, ...Object.fromEntries(own) }]);
  }
  const toPlan = () => [say("added"), update({ view: "plan" })];
  say("added", {
    text: `Added to the plan, as stage ${stages.length + 1}.`,
    buttons: [["See the plan", toPlan]],
  });
}

/** Ask first if the night has begun, since the plan would take over its clock. @param {number} start */
export function play(start) {
  const begin = async (/** @type {boolean} */ isANewNight) => {
    say("play");
    const plan = draft();
    if (!(await send("night/play", () => ({ draft: plan, start, is_a_new_night: isANewNight })))) return;
    openStage();
    scrollToTop();
    focusOn(NIGHT_DIE);
  };
  const now = night();
  if (!now?.log.length) return begin(false);
  const text = `Tonight has reached ${now.status.toLowerCase()}. A new night keeps this one in the history.`;
  scrollToTop();
  return say("play", {
    text,
    buttons: [
      ["Play in a new night", () => begin(true)],
      ["Play on in this night", () => begin(false)],
    ],
  });
}

export function stopPlaying() {
  amend({ plan: draft() });
  declare("pause");
}

/** Edits that were made meanwhile come along. */
export function resume() {
  const [plan, played] = [state.plan, ownPlay()?.draft];
  if (plan.tables.stage && !isSame(plan.tables, played?.tables)) send("night/play", () => ({ draft: plan }));
  declare("resume");
}
