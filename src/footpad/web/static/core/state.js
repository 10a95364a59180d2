// The question on the page. It lives in the address, so that reload, back and bookmarks work.
/** @import { Aim, Dice, PlanDraft } from "../types.js" */
import { passing, redraw } from "./screen.js";

/**
 * @typedef {Record<string, string | boolean | string[]>} Options
 * @typedef {"blows" | "feats"} RulingView
 *
 * @typedef {object} Throw The dice of one ruling.
 * @property {RulingView} view
 * @property {string} id Its id in the night's log. Dice from someone else's address have none.
 * @property {"open" | "final" | "correcting"} mode
 * @property {Required<Dice>} dice
 *
 * @typedef {object} RuleDraft A rule being edited. Null leaves a list to the rule or to Footpad.
 * @property {string} base
 * @property {string} mark
 * @property {string} version Of the saved rule, when the editing began.
 * @property {Record<string, string | boolean>} settings
 * @property {Aim[] | null} aims
 * @property {string[]} thieves
 * @property {string[] | null} victims
 * @property {string} curve
 */

const VERSION = "4";

/** An address leaves these out, so to change one would change every bookmark. */
export const DEFAULTS = {
  view: "blows",
  blow: "mug",
  feat: "check",
  thief: "Pwill: T9; club",
  victim: "ogre",
  /** @type {Record<string, string>} */ thief_choices: {},
  /** @type {Record<string, string>} */ victim_choices: {},
  /** Each action has its own. @type {Record<string, Options>} */ options: {},
  rules: "",
  rules_mark: "",
  /** @type {Record<string, string>} */ switches: {},
  /** @type {Throw | null} */ throw: null,
  /** @type {PlanDraft} */ plan: { tables: {} },
  /** @type {RuleDraft} */
  rule: {
    base: "noah",
    mark: "",
    version: "",
    settings: {},
    aims: null,
    thieves: ["T5; club"],
    victims: null,
    curve: "",
  },
  editor: { name: "", text: "", edits: "", was: "" },
};

/** @typedef {typeof DEFAULTS} State */

const QUESTION_KEYS = [
  "blow",
  "feat",
  "thief",
  "victim",
  "thief_choices",
  "victim_choices",
  "options",
  "rules",
  "switches",
];
const ADDRESS_DELAY_MS = 250;

/** @type {State} */
export let state = DEFAULTS;
/** The keys of an address from an earlier release, until it has been upgraded. @type {Record<string, string> | null} */
export let oldAddress = null;
/** Creatures that came in an address. They count as stored, so they are read leniently. @type {string[]} */
export let storedTexts = [];
/** What sweeping changes have replaced. @type {{ view: string, said: string, before: Partial<State> }[]} */
export const undoable = [];
/** @type {string | null} */
let typingIn = null;
let timer = 0;

/** @param {Partial<State>} some */
export function fragment(some) {
  const parts = new URLSearchParams({ v: VERSION });
  for (const [key, value] of Object.entries(some)) {
    const text = JSON.stringify(value);
    if (text !== JSON.stringify(DEFAULTS[/** @type {keyof State} */ (key)]))
      parts.set(key, typeof value === "string" ? value : text);
  }
  return `#${parts}`;
}

/** @param {unknown} usual @param {string} text */
function parsed(usual, text) {
  if (typeof usual === "string") return text;
  try {
    return JSON.parse(text)?.constructor === Object ? { ...Object(usual), ...JSON.parse(text) } : usual;
  } catch {
    return usual;
  }
}

function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  oldAddress = parts.size && parts.get("v") !== VERSION ? Object.fromEntries(parts) : null;
  const values = Object.entries(DEFAULTS).map(([key, usual]) => {
    const text = parts.get(key);
    return [key, text === null || oldAddress ? usual : parsed(usual, text)];
  });
  state = Object.fromEntries(values);
  storedTexts = history.state?.storedTexts ?? (parts.size ? [state.thief, state.victim] : []);
}

/** @param {"pushState" | "replaceState"} method */
function writeAddress(method) {
  clearTimeout(timer);
  timer = 0;
  history[method]({ storedTexts }, "", fragment(state));
}

/**
 * Change the state. A verdict is final, so any change to its question starts a new one.
 * @param {Partial<State>} changes
 * @param {string | null} [typing] A run of changes with the same name is one step for the back button.
 */
export function update(changes, typing = null) {
  if (timer && typing !== typingIn) writeAddress("replaceState");
  const isNewQuestion = state.throw?.mode === "final" && QUESTION_KEYS.some((key) => key in changes);
  state = { ...state, ...(isNewQuestion && { throw: null }), ...changes };
  // Browsers limit how often the address may change, and a slider changes it on every pixel.
  if (typing && typing === typingIn) timer ||= setTimeout(writeAddress, ADDRESS_DELAY_MS, "replaceState");
  else writeAddress("pushState");
  typingIn = typing;
  passing.messages.share = undefined;
  redraw();
}

/** Change the state with no step for the back button. @param {Partial<State>} changes */
export function amend(changes) {
  state = { ...state, ...changes };
  writeAddress("replaceState");
  redraw();
}

/** @param {Partial<State>} upgraded */
export function replaceOldAddress(upgraded) {
  [oldAddress, storedTexts] = [null, [upgraded.thief ?? "", upgraded.victim ?? ""]];
  amend(upgraded);
}

/** @param {string} said @param {Partial<State>} changes */
export function updateUndoably(said, changes) {
  const before = Object.entries(state).filter(([key]) => key in changes);
  undoable.push({ view: state.view, said, before: Object.fromEntries(before) });
  update(changes);
}

export const newId = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Return a copy of a record with one key set, or without it if the value is empty.
 * @template {Record<string, any>} T @param {T} record @param {string} key @param {any} value @returns {T}
 */
export function withKey(record, key, value) {
  const isEmpty = value === undefined || value === "" || value === false || value?.length === 0;
  const entries = Object.entries({ ...record, [key]: value }).filter(([name]) => name !== key || !isEmpty);
  return /** @type {T} */ (Object.fromEntries(entries));
}

addEventListener("popstate", () => {
  clearTimeout(timer);
  [typingIn, timer, passing.typing] = [null, 0, {}];
  readAddress();
  redraw();
});
readAddress();
