// The fields for a deadline and a patrol, of a plan or of the evening alone.
/** @import { Keys } from "./draft.js" */
/** @import { Choice } from "../types.js" */
import { h } from "../core/dom.js";
import { withKey } from "../core/state.js";
import { box, tick } from "../parts/controls.js";
import { newTry, tryFields } from "./tries.js";

const USUAL_PATROL = { every: 10, chance: "1 in 6" };

/** @param {string} id @param {Keys} tables @param {(tables: Keys) => unknown} write @param {Choice[]} [people] */
export function watchFields(id, tables, write, people = []) {
  const { patrol } = tables;
  const setPatrol = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    write({ ...tables, patrol: withKey(patrol, key, value) });
  const hiding = { ...newTry("check"), skill: "hide-in-shadows", ...(!tables.who && { who: "thief 1" }) };
  const evasion = {
    id: `${id} evade`,
    keys: patrol?.evade,
    write: setPatrol("evade"),
    people,
    usualWho: tables.who,
  };
  return h(
    "div.fields",
    {},
    box(`${id} deadline`, "Deadline", tables.deadline, (text) => write(withKey(tables, "deadline", text)), {
      placeholder: "rounds, or 2 hours",
    }),
    tick("A patrol", Boolean(patrol), (isOn) => write(withKey(tables, "patrol", isOn && USUAL_PATROL))),
    patrol && [
      box(`${id} every`, "Every, rounds", patrol.every, setPatrol("every")),
      box(`${id} chance`, "It comes by on", patrol.chance, setPatrol("chance")),
      tick("They can evade it", Boolean(patrol.evade), (isOn) => setPatrol("evade")(isOn && hiding), {
        class: "wide",
      }),
      patrol.evade &&
        h(
          "fieldset.card.wide",
          {},
          h("legend", {}, "To evade it"),
          tryFields({ ...evasion, only: ["check", "save", "roll"] }),
        ),
    ],
  );
}
