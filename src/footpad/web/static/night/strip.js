// What every view shows of the night: the round and the sleepers, and anything that has just happened.
/** @import { Prompt } from "../types.js" */
import { h } from "../core/dom.js";
import { state } from "../core/state.js";
import { button, dieBox, message } from "../parts/controls.js";
import { enterForNight, night, rollForNight, unanswered, undo, wait } from "./night.js";

export const NIGHT_DIE = "night die";

/** @param {Prompt} prompt */
export function nightDie({ is_time: isTime, is_the_plans: isThePlans }) {
  const roll = button(isThePlans && !isTime ? "Roll the stage" : "Roll", () =>
    rollForNight({ whole_stage: isThePlans && !isTime }),
  );
  const noTime = isTime && button("No time", () => rollForNight({ no_time: true }));
  return [
    dieBox(NIGHT_DIE, isThePlans ? "The next roll" : "The night's next roll", enterForNight, roll, noTime),
    unanswered.length > 0 && h("p.so-far", {}, `Typed: ${unanswered.join(", ")}`),
  ];
}

/** The news, and a roll for time or for a patrol. It stands in the box that stays on the screen. */
export function interruption() {
  const { news = [], prompt = null } = night() ?? {};
  return [
    h("p.news", { role: "alert" }, news.join(" ")),
    prompt &&
      !prompt.is_the_plans &&
      h(
        "div.stack.interruption",
        {},
        h("p", { role: "alert" }, prompt.about, " ", h("b", {}, prompt.text)),
        nightDie(prompt),
      ),
    message("night"),
  ];
}

export function nightStrip() {
  const now = night();
  if (!now?.count) return null;
  const play = now.play && !now.play.is_paused && state.view !== "plan" && now.play;
  const facts = [...now.sleepers.map(({ text }) => text), ...now.wounds, ...(play ? [play.headline] : [])];
  return h(
    "div.strip",
    { role: "group", "aria-label": "The clock" },
    h(
      "p",
      {},
      h("b", {}, now.status),
      now.is_alarmed && h("b.alarm", {}, "Alarm"),
      facts.map((text) => h("small", {}, text)),
    ),
    button("Next round", () => wait(1), { "data-repeats": true }),
    button("Undo", () => undo(), { "data-repeats": true, "aria-label": "Undo the last event" }),
  );
}
