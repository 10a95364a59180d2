// A plan's people: those whom it describes once, and those who act in one try.
/** @import { Choice } from "../types.js" */
/** @import { Keys } from "./draft.js" */
/** @import { TryEditing } from "./tries.js" */
import { h } from "../core/dom.js";
import { withKey } from "../core/state.js";
import { button } from "../parts/controls.js";
import { textPicker } from "../parts/picker.js";

/** The opening of a creature's text, which is his name if he has one. @param {unknown} who One text, or a list. */
export const shortName = (who) =>
  [who]
    .flat()
    .map((text) => String(text).split(/[:;]/)[0].replaceAll('"', "").trim())
    .join(", ");

/** @param {unknown} value @returns {string[]} */
function actorsIn(value) {
  if (!value || typeof value !== "object") return [];
  const own = [/** @type {Keys} */ (value).who ?? []].flat();
  return [...own, ...Object.values(value).flatMap(actorsIn)];
}

/** Everyone whom a plan lists or who acts in it. @param {Keys} data @returns {Choice[]} */
export function peopleIn(data) {
  const listed = (data.people ?? []).map(shortName);
  return [...listed, ...actorsIn(data)].filter(Boolean).map((who) => ({ value: who, text: shortName(who) }));
}

/** Return a plan's data with a creature's text replaced wherever it acts. @param {any} value @param {string} old @param {string} text @returns {any} */
export function withActorReplaced(value, old, text, key = "") {
  if (Array.isArray(value)) return value.map((each) => withActorReplaced(each, old, text, key));
  if (value && typeof value === "object") {
    const entries = Object.entries(value).map(([name, each]) => [
      name,
      withActorReplaced(each, old, text, name),
    ]);
    return Object.fromEntries(entries);
  }
  return value === old && ["who", "people", "victim"].includes(key) ? text : value;
}

/** The plan's list of people, and who acts unless a stage says otherwise. @param {Keys} data @param {(data: Keys) => unknown} write */
export function planPeople(data, write) {
  /** @type {string[]} */
  const people = data.people ?? [];
  /** @param {number} index @param {string} text */
  function describe(index, text) {
    const changed = withKey(data, "people", people.toSpliced(index, 1, text).filter(Boolean));
    const isRenamed = text && people[index] && shortName(text) !== shortName(people[index]);
    write(isRenamed ? withActorReplaced(changed, shortName(people[index]), shortName(text)) : changed);
  }
  const pickers = [...people, ""].map((text, index) => {
    const label = text ? shortName(text) : "Another person, as in Jory: T4";
    return textPicker(`person ${index}`, label, text, (typed) => describe(index, typed));
  });
  const setWho = (/** @type {string} */ who) => write(withKey(data, "who", who));
  const usual = textPicker("plan who", "Who acts, unless a stage says", data.who ?? "", setWho, {
    others: peopleIn(data),
  });
  return people.length ? [pickers, usual] : [usual, pickers];
}

/** Who makes one try. @param {TryEditing} editing */
export function tryPeople({ id, keys, write, people, usualWho }) {
  /** @type {string[]} */
  const group = [keys.who ?? []].flat();
  /** @param {string[]} some */
  function setGroup(some) {
    const rest = withKey(keys, "who", undefined);
    if (some.length > 1) return write({ ...rest, who: some });
    const alone = withKey(rest, "passes", undefined);
    return write(some.length ? { ...alone, who: some[0] } : alone);
  }
  const present = group.length ? group : [usualWho ?? []].flat();
  const addPerson = button("Add a person", () => setGroup([...present, ""]));
  if (!group.length) {
    const usual = h("p.wide", {}, usualWho && `Who: ${shortName(usualWho)}`);
    return [usual, button("Someone else", () => setGroup([""])), addPerson];
  }
  const pickers = group.map((text, index) => {
    const label = group.length > 1 ? `Person ${index + 1}` : "Who";
    const removal = group.length > 1 ? `Leave out person ${index + 1}` : "Leave it to the usual person";
    const set = (/** @type {string} */ who) => setGroup(group.with(index, who));
    return [
      textPicker(`${id} who ${index}`, label, text, set, { others: people }),
      button(removal, () => setGroup(group.toSpliced(index, 1)), { class: "wide" }),
    ];
  });
  return [pickers, addPerson];
}
