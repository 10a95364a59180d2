// The box at the top of Blows and Feats: the odds, the next die, or the verdict.
/** @import { RulingView, Throw } from "../core/state.js" */
/** @import { Ruled, RulingReply } from "../types.js" */
import { h } from "../core/dom.js";
import { loggedRuling } from "../night/night.js";
import { interruption } from "../night/strip.js";
import { box, button, copyButton, dieBox, message } from "../parts/controls.js";
import { addStage } from "../plan/draft.js";
import { DIE_BOX, askForDice, confirm, enter, putDiceAway, reopen, roll, setDice, takeBack } from "./dice.js";
import { formOf, questionOf } from "./question.js";

/** @typedef {{ reply?: RulingReply, error?: string, isFresh: boolean }} Shown */

/** @param {RulingView} view @param {Shown} shown */
function beforeTheDice(view, { reply, error, isFresh }) {
  const canRoll = formOf(view).takes_dice && !(isFresh && (error || reply?.step === "no dice"));
  const toPlan = () => reply && addStage(reply.stage, questionOf(view));
  return h(
    "div.row",
    {},
    canRoll && [
      button("Roll", () => roll(view), { class: "primary" }),
      button("Enter dice", () => askForDice(view)),
    ],
    reply && copyButton("Copy", isFresh ? reply.text : ""),
    reply &&
      (formOf(view).takes_dice
        ? button("To plan", toPlan, { disabled: !isFresh, "aria-label": "Add to plan" })
        : button("Print", () => print())),
  );
}

/** @param {Throw} held @param {RulingReply} [reply] */
function nextDie(held, reply) {
  const { kept, typed } = held.dice;
  const used = reply?.dice.length ?? kept.length;
  const soFar = [...kept.slice(0, used).map(({ rolled }) => rolled), ...typed];
  return [
    dieBox(
      DIE_BOX,
      "Your next roll",
      (text) => enter(held, text),
      button("Roll the rest", () => roll(held.view)),
    ),
    held.mode === "open" &&
      h(
        "div.row",
        {},
        soFar.length > 0 && [
          h("p.so-far", {}, `So far: ${soFar.join(", ")}`),
          button("Take back", () => takeBack(held, used)),
        ],
        button("Cancel", putDiceAway),
      ),
  ];
}

/** @param {Throw} held @param {Ruled | undefined} logged @param {Shown} shown */
function correction(held, logged, { reply, isFresh }) {
  const { kept } = held.dice;
  const dice = kept.map((die, index) => {
    const rolled = (/** @type {string} */ text) =>
      setDice(
        held,
        /^\d{1,4}$/.test(text)
          ? kept.with(index, { ...die, rolled: Number(text), given: true })
          : kept.toSpliced(index, 1),
      );
    return box(`die ${index}`, die.name.replaceAll("_", " "), die.rolled, rolled, {
      inputmode: "tel",
      class: "kept-die",
    });
  });
  const cancel = () => (logged ? reopen(logged, "final") : putDiceAway());
  const accept = () => reply && confirm(held, reply);
  return [
    h("p.was", {}, `Correcting. It was: ${logged?.verdict.headline ?? "not in the log."}`),
    h("div.row", {}, dice),
    reply?.step === "asking" && nextDie(held, reply),
    h(
      "div.row",
      {},
      button("Cancel", cancel),
      button("Confirm", accept, { class: "primary", disabled: !(isFresh && reply?.verdict) }),
    ),
  ];
}

/** Where Roll was there is only text, so that one tap too many changes nothing. @param {Throw} held @param {Ruled | undefined} logged @param {RulingReply} [reply] */
function afterTheDice(held, logged, reply) {
  const isSettled = !(held.dice.seed || held.dice.typed.length) || held.mode === "final";
  return h(
    "div.row",
    {},
    h("p.so-far", {}, logged ? "Logged" : isSettled && "Not logged"),
    logged && button("Correct", () => reopen(logged, "correcting")),
    !logged && isSettled && reply && button("Log it", () => confirm(held, reply)),
    copyButton("Copy", (logged ?? reply)?.verdict?.text ?? ""),
    button("Again", putDiceAway, { "aria-label": "Again, with new dice" }),
  );
}

/** @param {RulingView} view @param {Throw | null} held @param {Shown} shown */
export function verdictBox(view, held, shown) {
  const { reply, error, isFresh } = shown;
  const logged = held ? loggedRuling(held.id) : undefined;
  const final = held?.mode === "correcting" ? undefined : logged?.verdict;
  let controls;
  if (!held) controls = beforeTheDice(view, shown);
  else if (held.mode === "correcting") controls = correction(held, logged, shown);
  else if (final || held.dice.seed || (isFresh && reply?.verdict))
    controls = afterTheDice(held, logged, isFresh ? reply : undefined);
  else if (isFresh && (error || reply?.step === "no dice"))
    controls = h("div.row", {}, button("Put the dice away", putDiceAway));
  else controls = nextDie(held, reply);
  const headline = final?.headline ?? (error ? "No ruling yet" : reply?.sheet.headline);
  return h(
    "div.answer.verdict",
    { class: final?.tone ?? (error ? "grave" : reply?.sheet.tone) },
    h(
      "div",
      { role: "status" },
      h("h2", { id: "verdict", tabindex: "-1" }, headline),
      !final && h("p.fault", {}, error),
    ),
    controls,
    held && message("dice"),
    interruption(),
  );
}
