// A creature's card: its text, the choices made on it, and the fields that make them.
/** @import { Control } from "../types.js" */
/** @import { Role } from "./question.js" */
import { h } from "../core/dom.js";
import { box, button, fold, isWide, menu, tick } from "../parts/controls.js";
import { picker } from "../parts/picker.js";
import { cardOf, change, choose, pick } from "./question.js";

/** Until the answer comes, a field shows the choice itself. @param {Role} role @param {Control} control @param {string} [unanswered] */
function field(role, { key, label, kind, value, choices, placeholder }, unanswered) {
  const set = (/** @type {string} */ chosen) => choose(role, key, chosen);
  const props = { class: `field-${key}` };
  if (kind === "choice") return menu(label, unanswered ?? value, choices, set, props);
  if (kind === "text")
    return box(`${role} ${key}`, label, unanswered ?? value, set, { ...props, placeholder });
  const [off, on] = choices.map((each) => each.value);
  return tick(label, unanswered ? unanswered === on : Boolean(value), (isOn) => set(isOn ? on : off), props);
}

/** @param {Role} role @param {string} label */
export function card(role, label) {
  const { parts, reply, isFresh } = picker({
    id: role,
    label,
    card: cardOf(role),
    isVictim: role === "victim",
    pick: (text) => pick(role, text),
    edit: (text) => change({ [role]: text }, role),
  });
  const [choices, controls] = [cardOf(role).choices ?? {}, reply?.controls ?? []];
  const chips = Object.entries(choices).map(([key, value]) => {
    const named = /^\d/.test(value) && key !== "classes" && controls.find((each) => each.key === key);
    const text = named ? `${named.label} ${value}` : value;
    return button(`${text} \u00d7`, () => choose(role, key, ""), { key, "aria-label": `Take back ${text}` });
  });
  const isAnswered = isFresh && !reply?.fault;
  const fields = () =>
    h(
      "div.facts",
      {},
      controls.map((each) => field(role, each, isAnswered ? undefined : choices[each.key])),
    );
  return h(
    "fieldset.card",
    { key: role },
    h("legend", {}, label),
    parts,
    chips.length > 0 && h("div.offers", {}, chips),
    fold(`facts ${role}`, "Level, armor, hit points", fields, isWide()),
  );
}
