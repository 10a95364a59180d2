// The box at the top of Blows and Feats: the odds, the next die, or the verdict.
/** @import { RulingView, Throw } from "../core/state.js" */
/** @import { RulingReply, ShownEntry } from "../types.js" */
import { h } from "../core/dom.js";
import { give, loggedEntry } from "../night/night.js";
import { answerBox } from "../night/prompt.js";
import { box, button, copyButton, dieBox, message } from "../parts/controls.js";
import { addStage } from "../plan/draft.js";
import { confirmCorrection, startCorrecting, stopCorrecting } from "./correcting.js";
import { askForDice, enter, logVerdict, putDiceAway, roll, setDice, takeBack } from "./dice.js";
import { formOf, questionOf } from "./question.js";

/** @typedef {{ reply?: RulingReply, error?: string, isFresh: boolean }} Shown */

/** @param {Shown} shown */
const cannotBeRolled = ({ reply, error, isFresh }) =>
  isFresh && (Boolean(error) || reply?.step === "no dice");

/** @param {RulingView} view @param {Shown} shown */
function beforeTheDice(view, shown) {
  const { reply, isFresh } = shown;
  const copy = reply && copyButton("Copy", isFresh ? reply.text : "");
  if (!formOf(view).takes_dice)
    return h("div.row", {}, reply && button("Print", () => print(), { class: "primary" }), copy);
  const dice = [
    button("Roll", () => roll(view), { class: "primary" }),
    button("Enter dice", () => askForDice(view)),
  ];
  const toPlan =
    reply &&
    button("To plan", () => addStage(reply.stage, questionOf(view)), {
      disabled: !isFresh,
      "aria-label": "Add to plan",
    });
  return h("div.row", {}, !cannotBeRolled(shown) && dice, copy, toPlan);
}

/** @param {RulingView} view @param {Throw} held */
const nextDie = (view, held) =>
  dieBox(
    "Your next roll",
    (text) => enter(view, held, text),
    button("Roll the rest", () => roll(view)),
  );

/** @param {RulingView} view @param {Throw} held @param {RulingReply} [reply] */
function diceSoFar(view, held, reply) {
  const { kept, typed } = held.dice;
  const used = reply?.dice.length ?? kept.length;
  const soFar = [...kept.slice(0, used).map(({ rolled }) => rolled), ...typed];
  return h(
    "div.row",
    {},
    soFar.length > 0 && [
      h("p.so-far", {}, `So far: ${soFar.join(", ")}`),
      button("Take back", () => takeBack(view, held, used)),
    ],
    button("Cancel", () => putDiceAway(view)),
  );
}

/** @param {RulingView} view @param {Throw} held @param {RulingReply} [reply] */
function correction(view, held, reply) {
  const { kept } = held.dice;
  const dice = kept.map((die, index) => {
    const retype = (/** @type {string} */ text) => {
      const others = /^\d{1,4}$/.test(text) ? [{ ...die, rolled: Number(text), given: true }] : [];
      setDice(view, held, kept.toSpliced(index, 1, ...others));
    };
    const label = die.name.replaceAll("_", " ");
    return box(`die ${index}`, label, die.rolled, retype, { inputmode: "numeric", class: "kept-die" });
  });
  return [
    h("p.was", {}, `Correcting. It was: ${loggedEntry(held.id)?.outcome ?? "not in the log."}`),
    h("div.row", {}, dice),
    h("p.fault", {}, reply?.complaint),
    h(
      "div.row",
      {},
      button("Cancel", stopCorrecting),
      button("Confirm", () => confirmCorrection(view), { class: "primary" }),
    ),
  ];
}

/** @param {RulingView} view */
const again = (view) => button("Again", () => putDiceAway(view), { "aria-label": "Again, with new dice" });

/** Where Roll was there is only text, so that one tap too many changes nothing. @param {RulingView} view @param {ShownEntry} entry */
function afterLogging(view, { cause: id, ruling, took }) {
  const noTime = took && button("No time", () => give({ type: "TakeNoTime", ruling_id: id }));
  const correct = ruling && button("Correct", () => startCorrecting(id, ruling));
  return [
    h("div.row", {}, h("p.so-far", {}, took ? `Logged. It took ${took}.` : "Logged."), noTime),
    h("div.row", {}, again(view), correct, copyButton("Copy", ruling?.verdict.text ?? "")),
  ];
}

/** @param {RulingView} view @param {Throw} held @param {RulingReply} reply */
const beforeLogging = (view, held, reply) =>
  h(
    "div.row",
    {},
    h("p.so-far", {}, "Not logged"),
    button("Log it", () => logVerdict(view, held, reply), { class: "primary" }),
    copyButton("Copy", reply.text),
    again(view),
  );

/** @param {RulingView} view @param {Throw | undefined} held @param {Shown} shown @returns {{ controls: unknown, below?: unknown }} */
function controlsFor(view, held, shown) {
  const { reply, isFresh } = shown;
  if (!held) return { controls: beforeTheDice(view, shown) };
  if (held.mode === "correcting")
    return {
      controls: reply?.step === "asking" && nextDie(view, held),
      below: correction(view, held, reply),
    };
  const entry = loggedEntry(held.id);
  if (entry) return { controls: afterLogging(view, entry) };
  if (cannotBeRolled(shown))
    return {
      controls: h(
        "div.row",
        {},
        button("Put the dice away", () => putDiceAway(view)),
      ),
    };

  const isOnItsWay = held.mode === "open" && (held.dice.typed.length > 0 || held.dice.seed !== null);
  if (!isOnItsWay && isFresh && reply?.step === "verdict")
    return { controls: beforeLogging(view, held, reply) };
  if (held.mode === "final" || held.dice.seed !== null)
    return { controls: h("div.row", {}, h("p.so-far", {}, "Rolling"), again(view)) };
  return { controls: nextDie(view, held), below: diceSoFar(view, held, reply) };
}

/** @param {RulingView} view @param {Throw | undefined} held @param {Shown} shown */
export function verdictBox(view, held, shown) {
  const { reply, error } = shown;
  const isCorrecting = held?.mode === "correcting";
  const verdict = held && !isCorrecting ? loggedEntry(held.id)?.ruling?.verdict : undefined;
  const { controls, below } = controlsFor(view, held, shown);
  const parts = { controls, below: [below, held && message("dice")], isPinned: !isCorrecting };
  if (verdict) return answerBox({ ...parts, tone: verdict.tone, headline: verdict.headline });
  if (error)
    return answerBox({
      ...parts,
      tone: "grave",
      headline: "No ruling yet",
      details: h("p.fault", {}, error),
    });
  return answerBox({ ...parts, tone: reply?.sheet.tone, headline: reply?.sheet.headline });
}
