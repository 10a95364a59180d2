// The box that stays on the screen in every view. The night interrupts there, with its news and its dice.
/** @import { Prompt } from "../types.js" */
import { h } from "../core/dom.js";
import { button, dieBox, message } from "../parts/controls.js";
import { enterForNight, give, night, takeBackNightDie, unansweredDice, wait } from "./night.js";

/** The roll that must be settled before anything else is logged, if there is one. */
export function owedRoll() {
  const prompt = night()?.prompt;
  return prompt?.is_owed ? prompt : null;
}

/** @param {Prompt} prompt */
export function nightDie(prompt) {
  const { roll_id } = prompt;
  const rollStage = () => give({ type: "RollDice", roll_id, whole_stage: true });
  if (!prompt.needs_a_die) return h("div.row", {}, button("Go on", rollStage, { class: "primary" }));
  const roll = prompt.is_owed
    ? button("Roll", () => give({ type: "RollDice", roll_id }))
    : button("Roll the stage", rollStage);
  const noTime = prompt.is_for_time && button("No time", () => give({ type: "LetNoTimePass", roll_id }));
  return dieBox("The night's next roll", enterForNight, roll, noTime);
}

function unansweredLine() {
  if (!unansweredDice.length) return null;
  const typed = unansweredDice.map((die) => die.typed).join(", ");
  return h("div.row", {}, h("p.so-far", {}, `Typed: ${typed}`), button("Take back", takeBackNightDie));
}

function restOfTheWait() {
  const rounds = night()?.rest_of_the_wait;
  if (!rounds || owedRoll()) return null;
  return button(`Wait ${rounds} more`, () => wait(rounds));
}

/**
 * @typedef {object} AnswerParts
 * @property {string} [tone]
 * @property {unknown} headline
 * @property {unknown} [details] What stands under the headline.
 * @property {unknown} [controls] They give way to a roll that is owed, so there is one die box at most.
 * @property {unknown} [below]
 * @property {boolean} [isPinned]
 * @property {boolean} [showsTheOwedRoll] Whether the headline already names it.
 */

/** @param {AnswerParts} parts */
export function answerBox({ tone, headline, details, controls, below, isPinned = true, showsTheOwedRoll }) {
  const owed = owedRoll();
  const question = owed && !showsTheOwedRoll && [owed.about, " ", h("b", {}, owed.text)];
  const news = h("p.news", { role: "alert" }, night()?.news.join(" "));
  return h(
    "div.answer",
    { class: [tone, isPinned && "pinned"].filter(Boolean).join(" ") },
    h("div", { role: "status" }, h("h2", { id: "verdict", tabindex: "-1" }, headline), details),
    h("div.row", {}, news, restOfTheWait()),
    h("p.owed", { role: "alert" }, question),
    owed ? nightDie(owed) : controls,
    unansweredLine(),
    below,
    message("night"),
  );
}
