// The fields for a deadline and a patrol, of a plan or of tonight alone.
/** @import { Keys } from "./draft.js" */
/** @import { Choice } from "../types.js" */
import { h } from "../core/dom.js";
import { box, tick } from "../parts/controls.js";
import { newTry, tryFields } from "./tries.js";

/**
 * @typedef {object} WatchEditing
 * @property {string} id
 * @property {unknown} deadline
 * @property {Keys | null} patrol
 * @property {(time: string) => unknown} setDeadline
 * @property {(changes: Keys) => unknown} changePatrol It starts one if there is none. Null removes a key.
 * @property {() => unknown} removePatrol
 * @property {Choice[]} [people]
 * @property {string} [usualWho]
 */

/** @param {WatchEditing} editing @param {Keys} patrol */
function patrolFields({ id, changePatrol, people = [], usualWho }, patrol) {
  const hiding = { ...newTry("check"), skill: "hide-in-shadows", ...(!usualWho && { who: "thief 1" }) };
  const setEvasion = (/** @type {Keys | null} */ evade) => changePatrol({ evade });
  const evasion = { id: `${id} evade`, keys: patrol.evade, write: setEvasion, people, usualWho };
  return [
    box(`${id} every`, "Every, rounds", patrol.every, (every) => changePatrol({ every }), {
      inputmode: "numeric",
    }),
    box(`${id} chance`, "It comes by on", patrol.chance, (chance) => changePatrol({ chance })),
    tick("They can evade it", Boolean(patrol.evade), (isOn) => setEvasion(isOn ? hiding : null), {
      class: "wide",
    }),
    patrol.evade &&
      h(
        "fieldset.card.wide",
        {},
        h("legend", {}, "To evade it"),
        tryFields({ ...evasion, only: ["check", "save", "roll"] }),
      ),
  ];
}

/** @param {WatchEditing} editing */
export function watchFields(editing) {
  const { id, deadline, patrol, setDeadline, changePatrol, removePatrol } = editing;
  return h(
    "div.fields",
    {},
    box(`${id} deadline`, "Deadline", deadline, setDeadline, { placeholder: "rounds, or 2 hours" }),
    tick("A patrol", Boolean(patrol), (isOn) => (isOn ? changePatrol({}) : removePatrol())),
    patrol && patrolFields(editing, patrol),
  );
}
