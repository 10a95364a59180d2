// The editor for one stage: its own try, its fallbacks, and where it leads.
/** @import { Keys, ListName } from "./draft.js" */
import { h } from "../core/dom.js";
import { state, withKey } from "../core/state.js";
import { box, button, choicesOf, fold, menu, tick } from "../parts/controls.js";
import { draft, openStage, setStages, stagesOf } from "./draft.js";
import { jumpTo, withStageRemoved, withStageRenamed, withTargetsNamed } from "./jumps.js";
import { peopleIn } from "./people.js";
import { play } from "./playing.js";
import { tryCards, tryFields } from "./tries.js";

/** @typedef {{ list: ListName, stages: Keys[], index: number, stage: Keys }} Place */

/** @param {Place} place @param {Keys} changed */
const write = ({ list, stages, index }, changed) =>
  setStages(list, withTargetsNamed(stages.with(index, changed)));

/** A menu of where the stage leads. @param {Place} place @param {string} key @param {string} label @param {Record<string, string>} usual */
function wayOn(place, key, label, usual) {
  const { stages, index, stage } = place;
  const jumps = stages.slice(index + 1).map((later) => jumpTo(stages, later));
  const choices = [...choicesOf(usual), ...jumps.map((jump) => ({ value: jump, text: jump }))];
  const value = stage[key] === "stop" ? "" : (stage[key] ?? "");
  return menu(label, value, choices, (way) => write(place, withKey(stage, key, way)), { class: "wide" });
}

/** @param {Place} place */
const failureMenu = (place) =>
  wayOn(place, "on_fail", "If it fails", {
    "": place.list === "stage" ? "the job stops" : "they are all caught",
    "go on": "go on anyway",
    alarm: "the alarm goes up",
    "leave behind": "whoever fails is left behind",
  });

/** @param {Place} place */
function fallbackFields(place) {
  const { stage } = place;
  const { data } = draft();
  /** @type {Keys[]} */
  const fallbacks = stage.otherwise ?? [];
  const set = (/** @type {Keys[]} */ some) => write(place, withKey(stage, "otherwise", some));
  const shared = { id: stage.id, people: peopleIn(data), usualWho: stage.who ?? data.who, own: stage };
  return [
    tryCards("Fallback", fallbacks, set, shared, 0),
    h(
      "div.row",
      {},
      button("Add a fallback", () => set([...fallbacks, {}])),
    ),
  ];
}

/** @param {Place} place */
function nameRouteAndPrize(place) {
  const { list, stages, index, stage } = place;
  const rename = (/** @type {string} */ name) => setStages(list, withStageRenamed(stages, index, name));
  const setPrize = (/** @type {boolean} */ isOn) => write(place, withKey(stage, "prize", isOn));
  return h(
    "div.fields",
    {},
    box(`${stage.id} name`, "Name", stage.name, rename, { class: "wide", autocapitalize: "sentences" }),
    wayOn(place, "then", "Then", { "": "the next stage", end: "the end" }),
    list === "stage" && tick("Passing it wins the prize", Boolean(stage.prize), setPrize, { class: "wide" }),
  );
}

/** @param {Place} place */
function stageButtons({ list, stages, index, stage }) {
  const moveTo = (/** @type {number} */ to) =>
    setStages(list, stages.toSpliced(index, 1).toSpliced(to, 0, stage));
  const remove = () => setStages(list, withStageRemoved(stages, index), `Removed ${list} ${index + 1}.`);
  return h(
    "div.row",
    {},
    button("Done", () => openStage()),
    !state.plan_change && button("Play from here", () => play(stage.id)),
    index > 0 && button("Move up", () => moveTo(index - 1)),
    index < stages.length - 1 && button("Move down", () => moveTo(index + 1)),
    button("Remove", remove, { "aria-label": "Remove this stage" }),
  );
}

/** @param {string} id @param {string} [error] Why the plan cannot be read. */
export function stageEditor(id, error) {
  const { data } = draft();
  /** @type {ListName} */
  const list = stagesOf(data, "stage").some((stage) => stage.id === id) ? "stage" : "getaway";
  const stages = stagesOf(data, list);
  const index = stages.findIndex((stage) => stage.id === id);
  const place = { list, stages, index, stage: stages[index] };
  const ownTry = { id, keys: place.stage, people: peopleIn(data), usualWho: data.who };
  return h(
    "fieldset.card.stage-editor",
    { "aria-label": `${list === "stage" ? "Stage" : "Getaway"} ${index + 1}` },
    tryFields({ ...ownTry, write: (changed) => write(place, changed) }),
    fallbackFields(place),
    failureMenu(place),
    fold(`${id} onward`, "Name, route and prize", () => nameRouteAndPrize(place)),
    h("p.fault", { role: "status" }, error),
    stageButtons(place),
  );
}
