// The dice of a ruling. A verdict is logged once, when the DM's own tap completes it, and after that
// only Correct can change it.
/** @import { RulingView, Throw } from "../core/state.js" */
/** @import { Ruled, RulingReply, Thrown } from "../types.js" */
import { focusOn, passing, say, scrollToTop } from "../core/screen.js";
import { call, inOrder } from "../core/server.js";
import { amend, isSame, newId, state, update } from "../core/state.js";
import { addEvent, loggedRuling, sendNow } from "../night/night.js";
import { takeTyping } from "../parts/controls.js";
import { markOf } from "../parts/menus.js";
import { questionOf, rulesInUse, stateOf } from "./question.js";

export const DIE_BOX = "die";
const NO_DICE = { kept: [], typed: [], seed: null };

/** The dice on this view's table. Those of a logged ruling serve only its own question. @param {RulingView} view */
export function throwOf(view) {
  const held = state.throw?.view === view ? state.throw : null;
  const logged = held && held.mode !== "correcting" && loggedRuling(held.id);
  return logged && !isSame(logged.question?.state, stateOf(view)) ? null : held;
}

/** @param {string} id @param {RulingReply} reply @param {object} question @returns {Ruled} */
const ruled = (id, { verdict, dice }, question) => ({
  type: "ruled",
  id,
  verdict: /** @type {Ruled["verdict"]} */ (verdict),
  question: { state: question, dice },
});

/** Send the dice, name each for its roll, and log a verdict. The DM may have moved on meanwhile. @param {Throw} held */
function settle(held) {
  const { view, id, dice, mode } = held;
  const [question, asked] = [questionOf(view), stateOf(view)];
  amend({ throw: held, rules: rulesInUse() });
  inOrder(async () => {
    const { reply } = await call("ruling", { question, dice });
    if (!reply) return; // The dice stay as they were typed.
    const isNew = reply.verdict && mode === "open" && !loggedRuling(id);
    const isLogged = isNew
      ? await sendNow("night/add", { event: ruled(id, reply, asked) })
      : loggedRuling(id);
    if (state.throw?.id !== id) return;
    const isFinal = mode === "open" && Boolean(isLogged);
    if (isFinal && !isSame(asked, stateOf(view))) return amend({ throw: null });
    if (state.throw.dice !== dice) return; // A later die is on its way.
    const unentered = isFinal && takeTyping(DIE_BOX);
    say("dice", `${reply.complaint} ${unentered ? `Not used: "${unentered}".` : ""}`.trim() || undefined);
    const kept = [...reply.dice, ...(isFinal ? [] : reply.spare)];
    amend({ throw: { ...held, mode: isFinal ? "final" : mode, dice: { ...NO_DICE, kept } } });
    if (reply.verdict && document.activeElement === document.body) focusOn("verdict");
  });
}

/** @param {RulingView} view @returns {Throw} */
const newThrow = (view) => ({ view, id: newId(), mode: "open", dice: NO_DICE });

/** Let Footpad roll whatever is left to roll. @param {RulingView} view */
export function roll(view) {
  const held = throwOf(view) ?? newThrow(view);
  settle({ ...held, dice: { ...held.dice, seed: Number(newId()) } });
  focusOn("verdict");
}

/** @param {RulingView} view */
export function askForDice(view) {
  say("dice");
  delete passing.typing[DIE_BOX];
  settle(newThrow(view)); // Some rulings, such as a short fall, need no die at all.
  focusOn(DIE_BOX);
}

/** @param {Throw} held @param {string} text */
export const enter = (held, text) =>
  settle({ ...held, dice: { ...held.dice, typed: [...held.dice.typed, text] } });

/** @param {Throw} held @param {Thrown[]} kept */
export function setDice(held, kept) {
  say("dice");
  amend({ throw: { ...held, dice: { ...NO_DICE, kept } } });
}

/** Take back the last die. `used` is the number of kept dice that the ruling has used. @param {Throw} held @param {number} used */
export function takeBack(held, used) {
  const { kept, typed } = held.dice;
  if (typed.length) settle({ ...held, dice: { ...held.dice, typed: typed.slice(0, -1) } });
  else setDice(held, kept.slice(0, used - 1));
}

export function putDiceAway() {
  say("dice");
  amend({ throw: null });
}

/** Log a verdict that no die of the DM's has just completed, or confirm a correction. @param {Throw} held @param {RulingReply} reply */
export async function confirm(held, reply) {
  const id = held.id || newId();
  const event = ruled(id, reply, stateOf(held.view));
  if (!(await addEvent(event, false)) || state.throw !== held) return;
  amend({ throw: { ...held, id, mode: "final", dice: { ...NO_DICE, kept: reply.dice } } });
}

/** Show a logged ruling again, with its dice. @param {Ruled} logged @param {Throw["mode"]} mode */
export function reopen({ id, question }, mode) {
  if (!question) return;
  const { state: asked, dice: kept } = question;
  const options = { ...state.options, ...asked.options };
  say("dice");
  update({
    ...asked,
    options,
    rules_mark: markOf(asked.rules),
    throw: { view: asked.view, id, mode, dice: { ...NO_DICE, kept } },
  });
  scrollToTop();
}

/** Send the dice that were typed while nothing answered. */
export function resendDice() {
  const held = state.throw;
  if (held?.id && held.mode !== "final" && (held.dice.typed.length || held.dice.seed)) settle(held);
}
