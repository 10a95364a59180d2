// The fields of one try: what is tried, by whom, and its options.
/** @import { Keys } from "./draft.js" */
/** @import { Choice, Form } from "../types.js" */
import { h } from "../core/dom.js";
import { withKey } from "../core/state.js";
import { box, button, choicesOf, fold, menu, tick } from "../parts/controls.js";
import { menus, rulesMenu } from "../parts/menus.js";
import { asList, optionFields, startingValues } from "../parts/options.js";
import { textPicker } from "../parts/picker.js";

/**
 * @typedef {object} TryEditing
 * @property {string} id
 * @property {Keys} keys
 * @property {(keys: Keys) => unknown} write
 * @property {Choice[]} people Those who are in the plan already.
 * @property {string} [usualWho] Who acts unless the try names someone.
 * @property {Keys} [own] For a fallback, the stage's own try.
 * @property {string[]} [only] The actions to offer, if not all.
 */

const TOGETHER = "together";
export const STAGE_KEYS = ["name", "otherwise", "on_fail", "then", "prize"];
const SHARED_KEYS = ["who", "rules", "settings"];

export const tryForms = () => [...menus().forms.filter((each) => each.takes_dice), ...menus().plain_forms];

/** @param {Keys} keys @param {(key: string) => boolean} isKept */
const keeping = (keys, isKept) => Object.fromEntries(Object.entries(keys).filter(([key]) => isKept(key)));

/** @param {Keys} keys */
const withoutEmpty = (keys) => Object.keys(keys).reduce((kept, key) => withKey(kept, key, keys[key]), keys);

/** The opening of a creature's text, which is his name if he has one. @param {unknown} who */
export const shortName = (who) =>
  [who]
    .flat()
    .map((text) => String(text).split(/[:;]/)[0].replaceAll('"', ""))
    .join(", ");

/** @param {string} action @returns {Keys} */
export function newTry(action) {
  if (action === TOGETHER) return { together: [newTry("check"), { ...newTry("check"), who: "" }] };
  const form = tryForms().find(({ name }) => name === action);
  return form
    ? { action, ...(form.roles.includes("victim") && { victim: "guard" }), ...startingValues(form) }
    : {};
}

/** @param {Keys} keys @param {string} code A refusal to waive. @returns {Keys} */
export const waiving = (keys, code) =>
  keys.together
    ? { ...keys, together: keys.together.map((/** @type {Keys} */ each) => waiving(each, code)) }
    : {
        ...keys,
        ...(tryForms().some((form) => form.name === keys.action && form.takes_waivers) && {
          allow: [...asList(keys.allow), code],
        }),
      };

/** Write out a fallback that only gives changes to the stage's own try, so that it stands alone. @param {Keys} own @param {Keys} fallback */
const spelledOut = (own, fallback) =>
  fallback.action || fallback.together
    ? fallback
    : { ...keeping(own, (key) => ![...STAGE_KEYS, ...SHARED_KEYS].includes(key)), ...fallback };

/** @param {Keys} keys @param {string} action */
function withAction(keys, action) {
  const hasChanges = (/** @type {Keys} */ each) =>
    Object.keys(each).some((key) => !SHARED_KEYS.includes(key));
  const fallbacks = keys.otherwise?.map((/** @type {Keys} */ each) =>
    hasChanges(each) ? spelledOut(keys, each) : each,
  );
  const kept = keeping(
    keys,
    (key) => [...STAGE_KEYS, ...SHARED_KEYS].includes(key) && !(key === "who" && action === TOGETHER),
  );
  return withKey({ ...kept, ...newTry(action) }, "otherwise", fallbacks);
}

/** @param {TryEditing} editing */
function peopleFields({ id, keys, write, people, usualWho }) {
  /** @type {string[]} */
  const list = [keys.who ?? []].flat();
  const setPeople = (/** @type {string[]} */ some) => {
    const rest = keeping(keys, (key) => key !== "who" && (key !== "passes" || some.length > 1));
    write(some.length ? { ...rest, who: some.length > 1 ? some : some[0] } : rest);
  };
  const pickers = list.map((text, index) => [
    textPicker(
      `${id} who ${index}`,
      list.length > 1 ? `Person ${index + 1}` : "Who",
      text,
      (who) => setPeople(list.with(index, who)),
      { others: people },
    ),
    button(
      list.length > 1 ? `Leave out person ${index + 1}` : "Leave it to the usual person",
      () => setPeople(list.toSpliced(index, 1)),
      { class: "wide" },
    ),
  ]);
  const oneMore = () => setPeople([...(list.length ? list : [usualWho ?? []].flat()), ""]);
  return [
    list.length
      ? pickers
      : [
          h("p.wide", {}, usualWho && `Who: ${shortName(usualWho)}`),
          button("Someone else", () => setPeople([""])),
        ],
    button("Add a person", oneMore),
  ];
}

/**
 * Return a card for each of several tries, with a button that removes it.
 * @param {"Part" | "Fallback"} noun @param {Keys[]} tries @param {(tries: Keys[]) => unknown} set
 * @param {Omit<TryEditing, "keys" | "write">} shared @param {number} fewest How many must remain.
 */
export const tryCards = (noun, tries, set, shared, fewest) =>
  tries.map((keys, index) => {
    const name = `${noun.toLowerCase()} ${index + 1}`;
    const write = (/** @type {Keys} */ changed) => set(tries.with(index, changed));
    return h(
      "fieldset.card.wide",
      {},
      h("legend", {}, `${noun} ${index + 1}`),
      tryFields({ ...shared, id: `${shared.id} ${name}`, keys, write }),
      tries.length > fewest && button(`Remove ${name}`, () => set(tries.toSpliced(index, 1))),
    );
  });

/** @param {TryEditing} editing @param {Keys} shown @param {(keys: Keys) => unknown} write */
function groupFields({ id, people, usualWho }, shown, write) {
  /** @type {Keys[]} */
  const members = shown.together;
  const setMembers = (/** @type {Keys[]} */ together) => write({ ...shown, together });
  const only = tryForms().map(({ name }) => name);
  const parts = tryCards("Part", members, setMembers, { id, people, usualWho, only }, 1);
  return [parts, button("Add a part", () => setMembers([...members, { ...newTry("check"), who: "" }]))];
}

/** @param {string} id @param {Form | undefined} form @param {Keys} shown @param {(keys: Keys) => unknown} write */
function moreFields(id, form, shown, write) {
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    write(withKey(shown, key, value));
  const rare = form?.controls.filter((each) => !each.is_common) ?? [];
  const remove = (/** @type {string} */ key, /** @type {string} */ words) =>
    shown[key] &&
    button(`${words} \u00d7`, () => set(key)(""), { class: "wide", "aria-label": `Take back ${words}` });
  return h(
    "div.fields",
    {},
    box(`${id} takes`, "Takes, rounds", shown.takes, set("takes"), { placeholder: "the usual, or 1d4" }),
    box(`${id} noise`, "Chance of noise", shown.noise, set("noise"), { placeholder: "2 in 6" }),
    box(`${id} damage`, "Damage if failed", shown.damage, set("damage"), { placeholder: "2d6, or death" }),
    box(`${id} damage if made`, "Damage if made", shown.damage_if_made, set("damage_if_made")),
    form && optionFields(id, form, rare, shown, (keys) => write(withoutEmpty(keys))),
    rulesMenu("Rules for this try", shown.rules ?? "", set("rules"), "the plan's"),
    remove("allow", `Waived: ${asList(shown.allow).join(", ")}`),
    remove("settings", `Settings: ${JSON.stringify(shown.settings)}`),
  );
}

/** @param {TryEditing} editing @returns {unknown} */
export function tryFields(editing) {
  const { id, keys, write, own, only } = editing;
  const action = keys.together ? TOGETHER : (keys.action ?? "");
  // A fallback that is the same try again shows that try's values. Changing one writes them all out.
  const shown = own ? spelledOut(own, keys) : keys;
  const isRepeatedGroup = !action && shown.together;
  const form = tryForms().find(({ name }) => name === shown.action);
  const actions = [
    ...(own ? [{ value: "", text: "The same again" }] : []),
    ...tryForms().map(({ name, label }) => ({ value: name, text: label })),
    { value: TOGETHER, text: "Several things at once" },
  ].filter(({ value }) => !only || only.includes(value));
  const common = form?.controls.filter((each) => each.is_common) ?? [];
  const isAGroup = shown.together || Array.isArray(keys.who ?? own?.who);
  const passes = choicesOf({ all: "everyone makes it", any: "anyone makes it" });
  return h(
    "div.fields",
    {},
    menu("What is tried", action, actions, (chosen) => write(withAction(keys, chosen)), { class: "wide" }),
    !isRepeatedGroup && [
      form && optionFields(id, form, common, shown, (changed) => write(withoutEmpty(changed))),
      form?.roles.includes("victim") &&
        textPicker(`${id} victim`, "Victim", shown.victim ?? "", (victim) => write({ ...shown, victim }), {
          isVictim: true,
        }),
      shown.action === "mug" &&
        tick(
          "When he wakes, he raises the alarm",
          shown.wakes === "alarm",
          (isOn) => write(withKey(shown, "wakes", isOn && "alarm")),
          { class: "wide" },
        ),
      shown.together ? groupFields(editing, shown, write) : peopleFields(editing),
      isAGroup &&
        menu(
          "It is passed if",
          shown.passes ?? (shown.action === "fall" ? "any" : "all"),
          passes,
          (value) => write({ ...shown, passes: value }),
          { class: "wide" },
        ),
      h(
        "div.wide",
        {},
        fold(
          `${id} more`,
          "Time, noise and more",
          () => moreFields(id, form, shown, write),
          shown.action === "wait",
        ),
      ),
    ],
  );
}
