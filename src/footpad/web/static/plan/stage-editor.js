// The editor for one stage: its own try, its fallbacks, and where it leads.
/** @import { Keys, ListName } from "./draft.js" */
/** @import { Choice } from "../types.js" */
import { h } from "../core/dom.js";
import { withKey } from "../core/state.js";
import { addEvent } from "../night/night.js";
import { box, button, choicesOf, fold, menu, tick } from "../parts/controls.js";
import { activePlay, draft, openStage, play, setStages, stagesOf } from "./draft.js";
import { shortName, tryCards, tryFields } from "./tries.js";

const JUMP_KEYS = ["on_fail", "then"];

/** Everyone who acts in a plan. @param {unknown} value @returns {Choice[]} */
export function peopleIn(value) {
  if (!value || typeof value !== "object") return [];
  const { who = [], people = [] } = /** @type {Keys} */ (value);
  const own = [who].flat().filter(Boolean);
  const listed = people.map(shortName);
  return [
    ...[...listed, ...own].map((who) => ({ value: who, text: shortName(who) })),
    ...Object.values(value).flatMap(peopleIn),
  ];
}

/** @param {Keys} stage @param {number} index */
const nameOf = (stage, index) => stage.name ?? `Stage ${index + 1}`;

/** Rename a stage, and every jump that leads to it. @param {Keys[]} stages @param {number} index @param {string} name */
function renamed(stages, index, name) {
  const old = `go to ${stages[index].name}`.toLowerCase();
  const isTarget = stages.some((stage) => JUMP_KEYS.some((key) => stage[key]?.toLowerCase() === old));
  const wanted = name || (isTarget ? `Stage ${index + 1}` : "");
  const follow = (/** @type {Keys} */ stage) =>
    JUMP_KEYS.reduce(
      (keys, key) => (keys[key]?.toLowerCase() === old ? { ...keys, [key]: `go to ${wanted}` } : keys),
      stage,
    );
  return stages.map(follow).with(index, withKey(stages[index], "name", wanted));
}

/** @param {ListName} list @param {number} index @param {string} key @param {string} label @param {Record<string, string>} usual */
function wayOn(list, index, key, label, usual) {
  const stages = stagesOf(draft().tables, list);
  const jumps = stages.map((stage, place) => ({
    value: `go to ${nameOf(stage, place)}`,
    text: `go to ${nameOf(stage, place)}`,
  }));
  const choose = (/** @type {string} */ value) => {
    // A stage must have a name before a jump can lead to it.
    const named = stages.map((stage, place) =>
      place > index && jumps[place].value === value ? { ...stage, name: nameOf(stage, place) } : stage,
    );
    setStages(list, named.with(index, withKey(stages[index], key, value)));
  };
  const value = stages[index][key] === "stop" ? "" : (stages[index][key] ?? "");
  return menu(label, value, [...choicesOf(usual), ...jumps.slice(index + 1)], choose, { class: "wide" });
}

/** @param {string} id @param {Keys} stage @param {(stage: Keys) => unknown} write */
function fallbackFields(id, stage, write) {
  /** @type {Keys[]} */
  const fallbacks = stage.otherwise ?? [];
  const set = (/** @type {Keys[]} */ some) => write(withKey(stage, "otherwise", some));
  const [people, usualWho] = [peopleIn(draft().tables), stage.who ?? draft().tables.who];
  const each = tryCards("Fallback", fallbacks, set, { id, people, usualWho, own: stage }, 0);
  return [each, button("Add a fallback", () => set([...fallbacks, {}]))];
}

/** @param {ListName} list @param {number} index @param {number} place Its index among all the stages. @param {string} [error] */
export function stageEditor(list, index, place, error) {
  const { tables } = draft();
  const [stages, id] = [stagesOf(tables, list), `${list} ${index}`];
  const stage = stages[index];
  const write = (/** @type {Keys} */ changed) => setStages(list, stages.with(index, changed));
  const move = (/** @type {number} */ to) => {
    setStages(list, stages.toSpliced(index, 1).toSpliced(to, 0, stage));
    openStage(`${list} ${to}`);
  };
  const remove = () => [
    openStage(),
    setStages(list, stages.toSpliced(index, 1), `Removed ${list} ${index + 1}.`),
  ];
  const stopping = list === "stage" ? "the job stops" : "they are caught";
  const onward = () =>
    h(
      "div.fields",
      {},
      box(`${id} name`, "Name", stage.name, (name) => setStages(list, renamed(stages, index, name)), {
        class: "wide",
        autocapitalize: "sentences",
      }),
      wayOn(list, index, "then", "Then", { "": "the next stage", end: "the end" }),
      list === "stage" &&
        tick(
          "Passing it wins the prize",
          Boolean(stage.prize),
          (isOn) => write(withKey(stage, "prize", isOn)),
          { class: "wide" },
        ),
    );
  return h(
    "fieldset.card.stage-editor",
    { key: id },
    h("legend", {}, `${list === "stage" ? "Stage" : "Getaway"} ${index + 1}`),
    tryFields({ id, keys: stage, write, people: peopleIn(tables), usualWho: tables.who }),
    fallbackFields(id, stage, write),
    wayOn(list, index, "on_fail", "If it fails", {
      "": stopping,
      "go on": "go on anyway",
      alarm: "the alarm goes up",
      "leave behind": "whoever fails is left behind",
    }),
    fold(`${id} onward`, "Name, route and prize", onward),
    h("p.fault", { role: "status" }, error),
    h(
      "div.row",
      {},
      button("Done", () => openStage(), { class: "primary" }),
      activePlay()
        ? button("Go here", () => [openStage(), addEvent({ type: "went", stage: place })])
        : button("Play from here", () => play(place)),
      index > 0 && button("Move up", () => move(index - 1)),
      index < stages.length - 1 && button("Move down", () => move(index + 1)),
      button("Remove", remove, { "aria-label": "Remove this stage" }),
    ),
  );
}
