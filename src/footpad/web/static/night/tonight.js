// "Tonight": one line at the top of every view, which opens into the whole night.
/** @import { NightReply, ShownSleeper, ShownWounds } from "../types.js" */
import { h } from "../core/dom.js";
import { transient } from "../core/screen.js";
import { state } from "../core/state.js";
import { button, copyButton, fold, form, setFold, takeTyping, typingProps } from "../parts/controls.js";
import { historyFold } from "../parts/documents.js";
import { watchFields } from "../plan/watch.js";
import { ruleOnSleeper } from "../rulings/question.js";
import { nightLog } from "./log.js";
import { askForNight, give, startNewNight, wait } from "./night.js";

const FOLD = "tonight";
const WAIT_BOX = "rounds to wait";

export const closeTonight = () => setFold(FOLD, false);

/** @param {NightReply} now */
export const undoButton = (now) =>
  now.last_event && button(`Undo ${now.last_event}`, () => give({ type: "Undo" }), { "data-repeats": true });

/** @param {ShownSleeper} sleeper */
function sleeperItem(sleeper) {
  const { id, label } = sleeper;
  const strike = () => {
    closeTonight();
    ruleOnSleeper(sleeper);
  };
  const buttons = [
    !sleeper.is_tied_up &&
      button("Tie up", () => give({ type: "TieUp", sleeper_id: id }), { "aria-label": `Tie up ${label}` }),
    button("Wake", () => give({ type: "Wake", sleeper_id: id }), { "aria-label": `Wake ${label}` }),
    button("Wait it out", () => wait(Math.min(sleeper.rounds, 1000)), {
      "aria-label": `Wait until ${label} wakes`,
    }),
    button("Strike", strike, { "aria-label": `Rule on a blow at ${label}` }),
  ];
  return h("li.wrapping", { key: id }, h("div", {}, sleeper.text), h("div.row", {}, buttons));
}

/** @param {ShownWounds} wounds */
function woundsItem({ actor, name, text, is_dead: isDead }) {
  const id = `healing ${actor}`;
  const heal = () => give({ type: "Heal", actor, hit_points: takeTyping(id) });
  const amount = h("input.short", {
    ...typingProps(id),
    inputmode: "numeric",
    placeholder: "all",
    "aria-label": `Hit points to give back to ${name}`,
  });
  const submit = h("button", { "aria-label": `Heal ${name}` }, "Heal");
  return h("li", { key: actor }, h("div", {}, text), form("form.row", heal, !isDead && amount, submit));
}

/** @param {NightReply} now */
function clockAndAlarm(now) {
  const rounds = h("input.short", {
    ...typingProps(WAIT_BOX),
    inputmode: "numeric",
    placeholder: "rounds",
    "aria-label": "Rounds to wait",
  });
  const alarm = button(now.is_alarmed ? "Cancel the alarm" : "Raise the alarm", () =>
    give({ type: "SetAlarm", is_up: !now.is_alarmed }),
  );
  return form("form.row", () => wait(takeTyping(WAIT_BOX) || 1), rounds, h("button", {}, "Wait"), alarm);
}

/** @param {NightReply} now */
function deadlineAndPatrol(now) {
  const fields = watchFields({
    id: "tonight",
    deadline: now.deadline,
    patrol: now.patrol,
    setDeadline: (time) => give({ type: "SetDeadline", time }),
    changePatrol: (changes) => give({ type: "ChangePatrol", changes }),
    removePatrol: () => give({ type: "RemovePatrol" }),
  });
  const precedence = now.play ? " A plan's own deadline and patrol come first." : "";
  return [h("small", {}, `The deadline counts from now.${precedence}`), fields];
}

/** @param {NightReply} now */
function wholeNight(now) {
  const commands = h(
    "div.stack",
    {},
    h("ul.list", { "aria-label": "Sleepers" }, now.sleepers.map(sleeperItem)),
    h("ul.list", { "aria-label": "Wounds" }, now.wounds.map(woundsItem)),
    clockAndAlarm(now),
    h("div.row", {}, undoButton(now)),
    now.watch_words.map((text) => h("small", {}, text)),
    fold("watch", "A deadline and a patrol for tonight", () => deadlineAndPatrol(now)),
  );
  const newNight = button("New night", () => startNewNight());
  const record = h(
    "div.stack",
    {},
    h("p.fault", {}, now.unused_dice),
    nightLog(now),
    now.last_event && h("div.row", {}, copyButton("Copy the account", now.account), newNight),
    historyFold("night"),
  );
  return h("div.halves.inputs", {}, commands, record);
}

/** The most urgent facts come first, since the line is cut to fit. @param {NightReply} now */
function summary(now) {
  const soonestFirst = now.sleepers.toSorted((one, other) => one.rounds - other.rounds);
  const facts = [...soonestFirst, ...now.wounds].map(({ text }) => text);
  if (now.play && state.view !== "plan") facts.push(now.play.headline);
  return [
    h("b", {}, now.last_event ? now.status : "Tonight"),
    now.is_alarmed && h("b.alarm", {}, "Alarm"),
    h("span", {}, facts.join("; ")),
  ];
}

export function tonight() {
  const { reply: now, error } = askForNight();
  if (error) {
    const startAgain = button("New night", () => startNewNight());
    return h("section.tonight", { "aria-label": "Tonight" }, h("p.fault", {}, error), startAgain);
  }
  const isOpen = Boolean(transient.folds[FOLD]);
  const opener = button(now ? summary(now) : h("b", {}, "Tonight"), () => setFold(FOLD, !isOpen), {
    class: "opener",
    "aria-expanded": String(isOpen),
  });
  const nextRound = now?.last_event && button("Next round", () => wait(1), { "data-repeats": true });
  return h(
    "section.tonight",
    { "aria-label": "Tonight" },
    h("div.clock", { role: "group", "aria-label": "The clock" }, opener, nextRound),
    isOpen && now && wholeNight(now),
  );
}
