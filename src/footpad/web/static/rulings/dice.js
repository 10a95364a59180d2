// The dice of a ruling. A verdict is logged once, when the DM's own tap completes it.
/** @import { RulingView, Throw } from "../core/state.js" */
/** @import { NamedDie, NightReply, RulingQuestion, RulingReply } from "../types.js" */
import { focusOn, say, transient } from "../core/screen.js";
import { call } from "../core/server.js";
import { amend, newId, state, withKey } from "../core/state.js";
import { give, inTurn, loggedEntry, night, sendCommand } from "../night/night.js";
import { owedRoll } from "../night/prompt.js";
import { DIE_BOX, takeTyping } from "../parts/controls.js";
import { isSameQuestion, questionOf, rulesInUse } from "./question.js";

/** @param {NamedDie[]} kept */
export const keeping = (kept) => ({ kept, typed: [], seed: null });

/** @param {RulingView} view @param {Throw} [held] */
export const setThrow = (view, held) => amend({ throws: withKey(state.throws, view, held) });

/** The dice on this view's table. Those of a logged ruling serve only its own question. @param {RulingView} view */
export function throwOf(view) {
  const held = state.throws[view];
  if (!held || held.mode === "correcting") return held;
  const loggedQuestion = loggedEntry(held.id)?.ruling?.question;
  return loggedQuestion && !isSameQuestion(loggedQuestion, questionOf(view)) ? undefined : held;
}

/** Whether the DM has neither added to these dice nor taken any back. @param {RulingView} view @param {Throw} held */
const isOnTheTable = (view, held) => state.throws[view]?.dice === held.dice;

/** Put dice on the table, and have them ruled on in their turn. @param {RulingView} view @param {Throw} held */
function throwDice(view, held) {
  const question = questionOf(view);
  const seen = night();
  amend({ throws: { ...state.throws, [view]: held }, rules: rulesInUse() });
  inTurn(() => ruleOn(view, held, question, seen));
}

/** @param {RulingView} view @param {Throw} held @param {RulingQuestion} question @param {NightReply} [seen] */
async function ruleOn(view, held, question, seen) {
  if (!isOnTheTable(view, held)) return;
  const { reply } = await call("ruling", { question, dice: held.dice, ruling_id: held.id });
  if (!reply || !isOnTheTable(view, held)) return;

  const isComplete = reply.step === "verdict" && held.mode === "open";
  if (isComplete && !loggedEntry(held.id)) {
    const { isOffline } = await sendCommand(seen, () => ({
      type: "LogRuling",
      ruling_id: held.id,
      question,
      dice: reply.dice,
    }));
    if (isOffline || !isOnTheTable(view, held)) return;
  }
  if (isComplete) finish(view, held, question, reply);
  else {
    say("dice", reply.complaint || undefined);
    setThrow(view, { ...held, dice: keeping([...reply.dice, ...reply.spare]) });
  }
}

/** @param {RulingView} view @param {Throw} held @param {RulingQuestion} question @param {RulingReply} reply */
function finish(view, held, question, reply) {
  const hasMovedOn = !isSameQuestion(question, questionOf(view));
  if (hasMovedOn && loggedEntry(held.id)) return setThrow(view);
  setThrow(view, { ...held, mode: "final", dice: keeping(reply.dice) });
  // If the night now wants a die, what the DM has begun to type is for that.
  const unentered = owedRoll() ? "" : takeTyping(DIE_BOX);
  const complaints = [reply.complaint, unentered && `Not used: "${unentered}".`];
  say("dice", complaints.filter(Boolean).join(" ") || undefined);
  if (owedRoll()) focusOn(DIE_BOX);
  else if (
    [document.body, document.getElementById(DIE_BOX)].includes(/** @type {any} */ (document.activeElement))
  )
    focusOn("verdict");
}

/** @returns {Throw} */
const newThrow = () => ({ id: newId(), mode: "open", dice: keeping([]) });

/** Let Footpad roll whatever is left to roll. @param {RulingView} view */
export function roll(view) {
  const held = throwOf(view) ?? newThrow();
  throwDice(view, { ...held, dice: { ...held.dice, seed: Number(newId()) } });
  focusOn("verdict");
}

/** @param {RulingView} view */
export function askForDice(view) {
  say("dice");
  delete transient.typing[DIE_BOX];
  throwDice(view, newThrow()); // Some rulings, such as a short fall, need no die at all.
  focusOn(DIE_BOX);
}

/** @param {RulingView} view @param {Throw} held @param {string} text */
export const enter = (view, held, text) =>
  throwDice(view, { ...held, dice: { ...held.dice, typed: [...held.dice.typed, text] } });

/** @param {RulingView} view @param {Throw} held @param {NamedDie[]} kept */
export function setDice(view, held, kept) {
  say("dice");
  setThrow(view, { ...held, dice: keeping(kept) });
}

/** Take back the last die. `used` is the number of kept dice that the ruling has used. @param {RulingView} view @param {Throw} held @param {number} used */
export function takeBack(view, held, used) {
  const { kept, typed } = held.dice;
  if (typed.length) throwDice(view, { ...held, dice: { ...held.dice, typed: typed.slice(0, -1) } });
  else setDice(view, held, kept.slice(0, used - 1));
}

/** @param {RulingView} view */
export function putDiceAway(view) {
  say("dice");
  setThrow(view);
}

/** Log a verdict that no die of the DM's has just completed. @param {RulingView} view @param {Throw} held @param {RulingReply} reply */
export async function logVerdict(view, held, reply) {
  const id = newId();
  const isLogged = await give({
    type: "LogRuling",
    ruling_id: id,
    question: questionOf(view),
    dice: reply.dice,
  });
  if (isLogged && isOnTheTable(view, held)) setThrow(view, { id, mode: "final", dice: keeping(reply.dice) });
}

/** Send the dice that were typed while nothing answered. */
export function resendDice() {
  for (const view of /** @type {const} */ (["blows", "feats"])) {
    const held = state.throws[view];
    const isUnanswered = held && (held.dice.typed.length > 0 || held.dice.seed !== null);
    if (isUnanswered && held.id && held.mode !== "final") throwDice(view, held);
  }
}
