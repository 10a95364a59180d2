// A creature's card: its text, the choices made on it, and the fields that make them.
/** @import { Control } from "../types.js" */
/** @import { Role } from "./question.js" */
import { h } from "../core/dom.js";
import { box, button, fold, menu, tick } from "../parts/controls.js";
import { picker } from "../parts/picker.js";
import { cardOf, change, choose, pick } from "./question.js";

/** Until the answer comes, a field shows the choice itself. @param {Role} role @param {Control} control @param {string} [unanswered] */
function field(role, control, unanswered) {
  const { key, label, kind, value, choices, placeholder } = control;
  const set = (/** @type {string} */ chosen) => choose(role, key, chosen);
  const props = { key, class: `field-${key}` };
  if (kind === "choice") return menu(label, unanswered ?? value, choices, set, props);
  if (kind === "text") {
    const inputmode = control.keyboard;
    return box(`${role} ${key}`, label, unanswered ?? value, set, { ...props, placeholder, inputmode });
  }
  const [off, on] = choices.map((each) => each.value);
  const isTicked = unanswered ? unanswered === on : Boolean(value);
  return tick(label, isTicked, (isOn) => set(isOn ? on : off), props);
}

/** A button for each choice, which takes it back. @param {Role} role @param {Record<string, string>} choices @param {Control[]} controls */
function choiceChips(role, choices, controls) {
  const chips = Object.entries(choices).map(([key, value]) => {
    const isABareNumber = /^\d/.test(value) && key !== "classes";
    const label = isABareNumber && controls.find((each) => each.key === key)?.label;
    const text = label ? `${label} ${value}` : value;
    return button(`${text} \u00d7`, () => choose(role, key, ""), { key, "aria-label": `Take back ${text}` });
  });
  return h("div.offers", {}, chips);
}

/** @param {Role} role @param {string} label @param {string[]} chiefFacts The keys of the fields to show first. */
export function card(role, label, chiefFacts) {
  const { parts, reply, isFresh } = picker({
    id: role,
    label,
    card: cardOf(role),
    isVictim: role === "victim",
    pick: (text) => pick(role, text),
    edit: (text) => change({ [role]: text }, role),
  });
  const choices = cardOf(role).choices ?? {};
  const controls = reply?.controls ?? [];
  const isAnswered = isFresh && !reply?.fault;
  const fields = (/** @type {boolean} */ areChief) =>
    h(
      "div.facts",
      {},
      controls
        .filter(({ key }) => chiefFacts.includes(key) === areChief)
        .map((each) => field(role, each, isAnswered ? undefined : choices[each.key])),
    );
  return h(
    "fieldset.card.side",
    { key: role },
    h("legend", {}, label),
    parts,
    fields(true),
    choiceChips(role, choices, controls),
    fold(`facts ${role}`, "More facts", () => [h("small.read", {}, reply?.line), fields(false)]),
  );
}
