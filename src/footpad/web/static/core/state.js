// The question on the page. It lives in the address, so that reload, back and bookmarks work.
/** @import { Aim, GivenDice, PlanDraft } from "../types.js" */
import { redraw, transient } from "./screen.js";

/**
 * @typedef {Record<string, string | boolean | string[]>} Options
 * @typedef {"blows" | "feats"} RulingView
 *
 * @typedef {object} Throw The dice of one ruling.
 * @property {string} id Its id in the night's log. Dice from someone else's address have none.
 * @property {"open" | "final" | "correcting"} mode
 * @property {Required<GivenDice>} dice
 *
 * @typedef {object} PlanChange A copy of the plan in play, which the DM is editing.
 * @property {string} version_id The version that it is to replace.
 * @property {PlanDraft} draft
 * @property {string} stage_id Where the party is to go on from, or "" for the try that they are at.
 *
 * @typedef {object} RuleDraft A rule being edited. Null leaves a list to the rule or to Footpad.
 * @property {string} base The rule that it began from, or "" until the DM has chosen one.
 * @property {string} mark
 * @property {string} version Of the saved rule, when the editing began.
 * @property {Record<string, string | boolean>} settings
 * @property {Aim[] | null} aims
 * @property {string[]} thieves
 * @property {string[] | null} victims
 * @property {string} curve
 */

const VERSION = "5";
const ADDRESS_DELAY_MS = 250;

/** An address leaves these out, so to change one would change every bookmark. */
export const DEFAULTS = {
  view: "blows",
  blow: "mug",
  feat: "check",
  thief: "Pwill: T9; club",
  victim: "ogre",
  /** @type {Record<string, string>} */ thief_choices: {},
  /** @type {Record<string, string>} */ victim_choices: {},
  /** Whether the victim is a sleeper: his `id`, "" for someone else, or none for Footpad to decide. @type {{ id?: string }} */
  sleeper: {},
  /** Each action has its own. @type {Record<string, Options>} */ options: {},
  rules: "",
  rules_mark: "",
  /** @type {Record<string, string>} */ switches: {},
  /** @type {Partial<Record<RulingView, Throw>>} */ throws: {},
  /** What to put back when a correction is over. @type {Record<string, any> | null} */
  before_correction: null,
  /** @type {PlanDraft} */ plan: { data: {} },
  /** With "draft", the Plan view shows that even though a plan is in play. */
  plan_shown: "",
  /** @type {PlanChange | null} */ plan_change: null,
  /** @type {RuleDraft} */
  rule: {
    base: "",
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

/** The keys that make up the question of Blows or Feats. */
export const QUESTION_KEYS = /** @type {const} */ ([
  "blow",
  "feat",
  "thief",
  "victim",
  "thief_choices",
  "victim_choices",
  "sleeper",
  "options",
  "rules",
  "switches",
]);

/** @type {State} */
export let state = DEFAULTS;
/** The keys of an address from an earlier release, until it has been upgraded. @type {Record<string, string> | null} */
export let oldAddress = null;
/** Creatures that came in an address or from the log. They are read leniently. @type {string[]} */
export let storedTexts = [];
/** The last change, if it was a sweeping one, and what it replaced. @type {{ notice: string, before: Partial<State> } | null} */
export let undoOffer = null;
/** The name of the run of changes that is under way, such as typing in one box. @type {string | null} */
let currentRun = null;
let addressTimer = 0;

/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const newId = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** Return the part of an address from its # on. @param {Partial<State>} some */
export function fragment(some) {
  const parts = new URLSearchParams({ v: VERSION });
  for (const [key, value] of Object.entries(some)) {
    if (isSame(value, DEFAULTS[/** @type {keyof State} */ (key)])) continue;
    parts.set(key, typeof value === "string" ? value : JSON.stringify(value));
  }
  return `#${parts}`;
}

/** Return a key's value from its text in an address. @param {unknown} usual @param {string | null} text */
function parsed(usual, text) {
  if (text === null) return usual;
  if (typeof usual === "string") return text;
  try {
    const value = JSON.parse(text);
    return value?.constructor === Object ? { ...Object(usual), ...value } : usual;
  } catch {
    return usual;
  }
}

function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const isOld = parts.size > 0 && parts.get("v") !== VERSION;
  const values = Object.entries(DEFAULTS).map(([key, usual]) => [key, parsed(usual, parts.get(key))]);
  oldAddress = isOld ? Object.fromEntries(parts) : null;
  state = isOld ? DEFAULTS : Object.fromEntries(values);
  storedTexts = history.state?.storedTexts ?? (parts.size ? [state.thief, state.victim] : []);
}

/** @param {"pushState" | "replaceState"} method */
function writeAddress(method) {
  clearTimeout(addressTimer);
  addressTimer = 0;
  history[method]({ storedTexts }, "", fragment(state));
}

/** @param {Partial<State>} changes */
function throwsAfter(changes) {
  if (!QUESTION_KEYS.some((key) => key in changes)) return state.throws;
  return Object.fromEntries(Object.entries(state.throws).filter(([, held]) => held.mode !== "final"));
}

/**
 * Change the state. A verdict is final, so any change to its question starts a new one.
 * @param {Partial<State>} changes
 * @param {string | null} [run] A run of changes with the same name is one step for the back button.
 */
export function update(changes, run = null) {
  const continuesARun = run !== null && run === currentRun;
  if (addressTimer && !continuesARun) writeAddress("replaceState");
  state = { ...state, throws: throwsAfter(changes), ...changes };
  // Browsers limit how often the address may change, and a slider changes it on every pixel.
  if (continuesARun) addressTimer ||= setTimeout(writeAddress, ADDRESS_DELAY_MS, "replaceState");
  else writeAddress("pushState");
  currentRun = run;
  undoOffer = null;
  transient.messages.share = undefined;
  redraw();
}

/** Make a sweeping change, and offer to take it back until the next. @param {string} notice @param {Partial<State>} changes */
export function updateUndoably(notice, changes) {
  const before = Object.fromEntries(Object.entries(state).filter(([key]) => key in changes));
  update(changes);
  undoOffer = { notice, before };
}

/** Change the state with no step for the back button. @param {Partial<State>} changes */
export function amend(changes) {
  state = { ...state, ...changes };
  writeAddress("replaceState");
  redraw();
}

/** @param {string[]} texts */
export function markAsStored(texts) {
  storedTexts = [...new Set([...storedTexts, ...texts])].slice(-10);
}

/** @param {Partial<State>} upgraded */
export function replaceOldAddress(upgraded) {
  oldAddress = null;
  markAsStored([upgraded.thief ?? "", upgraded.victim ?? ""]);
  amend(upgraded);
}

/**
 * Return a copy of a record with one key set, or without it if the value is empty.
 * @template {Record<string, any>} T @param {T} record @param {string} key @param {any} value @returns {T}
 */
export function withKey(record, key, value) {
  /** @type {Record<string, any>} */
  const copy = { ...record, [key]: value };
  if (value === undefined || value === false || value?.length === 0) delete copy[key];
  return /** @type {T} */ (copy);
}

addEventListener("popstate", () => {
  clearTimeout(addressTimer);
  addressTimer = 0;
  currentRun = null;
  undoOffer = null;
  transient.typing = {};
  readAddress();
  redraw();
});
readAddress();
