// A ruling is a question and its dice. Every change to either goes through here, one at a time and in
// the order in which the DM made them, so that no die is lost or serves another question.
/** @import { Changes, Reply, Thrown } from "./types.js" */
import { call, latestOnly } from "./api.js";
import { add, evening, newId } from "./evening.js";
import { PREFIXES, formOf, question } from "./question.js";
import { blank, get, getJson, reword, set } from "./state.js";

// `dice` are named for their rolls. Those just `typed`, and Footpad's own from a `seed`, soon will be.
const NO_DICE = blank(["dice_for", "throw", "dice", "typed", "seed"]);

/** @param {Thrown[]} dice */
const written = (dice) =>
  dice.map((die) => [die.name, die.dice, die.rolled, ...(die.given ? [] : ["auto"])].join(".")).join("*");

const thrown = () =>
  get("dice")
    .split("*")
    .map((die) => die.split("."))
    .filter((die) => die[2])
    .map(([name, dice, rolled, auto]) => ({ name, dice, rolled: Number(rolled), given: !auto }));

/** @param {string} view */
export const hasDice = (view) => view in PREFIXES && get("dice_for") === view;

/** Whether a change made now would correct the ruling in view. */
export const isOpen = () => hasDice(get("view")) && !evening().closed.has(get("throw"));

const askForOdds = latestOnly();
/** @type {{ key: string, reply: Promise<Reply> } | null} */
let underWay = null;

/** Null if a later question has overtaken it. @param {string} view @returns {Promise<Reply | null>} */
export function ask(view) {
  const { name, takes_dice } = formOf(view);
  if (!(takes_dice && hasDice(view)))
    return askForOdds(name, { ...question(view), ...(takes_dice ? { odds: true } : {}) });
  const seed = get("seed") ? Number(get("seed")) : null;
  const body = { ...question(view), dice: thrown(), typed: getJson("typed", []), seed };
  const key = JSON.stringify([name, body]);
  if (underWay?.key !== key) {
    const reply = call(name, body).finally(() => underWay?.reply === reply && (underWay = null));
    underWay = { key, reply };
  }
  return underWay.reply;
}

let rejections = 0;

/** Name the dice that are on the table, and log their verdict. */
async function settle() {
  const [view, id] = [get("dice_for"), get("throw")];
  if (!hasDice(view)) return;
  const asked = () => JSON.stringify([question(view), ...Object.keys(NO_DICE).map(get)]);
  const before = asked();
  const reply = await ask(view);
  if (!reply?.dice || asked() !== before) return;
  if (reply.rejected) rejections += 1;
  if (reply.allowed && hasUnnamedDice())
    reword({ dice: written([...reply.dice, ...reply.spare]), typed: "", seed: "" });
  const { open, entries } = evening();
  const isNews = entries.has(id) ? entries.get(id)?.text !== reply.text : reply.allowed;
  if (open.has(id) && !reply.next && isNews) {
    const { sheet, text, sleeper } = reply;
    add({ type: "ruled", ruling: id, headline: sheet.headline, subtitle: sheet.subtitle, text, sleeper });
  }
}

const hasUnnamedDice = () => Boolean(get("typed") || get("seed"));
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Do something once all that the DM did before it has had its answer. @param {() => unknown} task */
export function inOrder(task) {
  queue = queue
    .then(async () => {
      if (hasUnnamedDice()) await settle(); // From a bookmark, or from a time with no connection.
      await task();
    })
    .catch(reportError);
  return queue;
}

/** After a reload or a lost connection, a verdict may have yet to be logged. */
export const catchUp = () => inOrder(() => evening().entries.has(get("throw")) || settle());
addEventListener("popstate", () => inOrder(() => evening().open.has(get("throw")) && settle()));

/** The id under which the dice are logged. Those of a bookmark or a closed ruling begin another. */
function begun() {
  if (evening().open.has(get("throw"))) return get("throw");
  const id = newId();
  add({ type: "began", ruling: id });
  return id;
}

function closed() {
  if (evening().open.has(get("throw"))) add({ type: "closed", ruling: get("throw") });
  return NO_DICE;
}

/**
 * Change the question. An open ruling in view is ruled on again with the same dice; any other that the
 * change bears on is over. Call it `inOrder`.
 * @param {Changes} changes @param {string | null} [typing]
 */
export async function correct(changes, typing = null) {
  const changed = Object.keys(changes).filter((key) => changes[key] !== get(key));
  if (!changed.length) return;
  if (isOpen()) {
    set({ ...changes, throw: begun() }, typing);
    await settle();
  } else {
    const bearsOnIt = hasDice(get("view")) || changed.includes("thief") || changed.includes("rules");
    set({ ...changes, ...(bearsOnIt ? closed() : {}) }, typing);
  }
}

/** Another creature or action is another ruling. @param {Changes} changes @param {string | null} [typing] */
export function startAfresh(changes, typing = null) {
  set({ ...changes, ...(hasDice(get("view")) || "thief" in changes ? closed() : {}) }, typing);
}

/** @param {Changes} changes @param {string | null} [typing] */
export const amend = (changes, typing = null) => inOrder(() => correct(changes, typing));

/** @param {string} view @param {Changes} dice */
async function throwDice(view, dice) {
  set({ ...dice, dice_for: view, throw: begun() });
  await settle();
}

/** With `seed`, Footpad rolls them all; without, the players' are awaited. @param {string} view @param {string} seed */
export function begin(view, seed) {
  inOrder(() => {
    reword(closed());
    return throwDice(view, { seed });
  });
}

/** @param {string} view */
export const rollTheRest = (view) => inOrder(() => throwDice(view, { seed: newId() }));

/**
 * A die that was typed after one that proves wrong would fall to the wrong roll, so it is `skipped`.
 * @param {string} view @param {string} text @param {(text: string) => void} skipped
 */
export function enter(view, text, skipped) {
  const seen = rejections;
  inOrder(() => {
    if (seen !== rejections || !hasDice(view)) return skipped(text);
    return throwDice(view, { typed: JSON.stringify([...getJson("typed", []), text]) });
  });
}

/** Keep only the first dice. @param {string} view @param {number} count */
export function takeBack(view, count) {
  inOrder(() => isOpen() && throwDice(view, { dice: written(thrown().slice(0, count)) }));
}
