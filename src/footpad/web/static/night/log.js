// "Tonight": what the DM can do to the night, and its log.
/** @import { LogEntry, NightReply, ShownSleeper } from "../types.js" */
import { h } from "../core/dom.js";
import { passing, say } from "../core/screen.js";
import { button, copyButton, fold, form, takeTyping, waiting } from "../parts/controls.js";
import { historyFold } from "../parts/documents.js";
import { lines } from "../parts/sheet.js";
import { watchFields } from "../plan/watch.js";
import { reopen } from "../rulings/dice.js";
import { addEvent, askForNight, declare, send, undo, wait } from "./night.js";

const WAIT_BOX = "rounds to wait";

/** @param {ShownSleeper} sleeper @param {number} index */
function sleeperItem({ name, text, rounds, is_tied_up: isTiedUp }, index) {
  const tend = (/** @type {"tie up" | "wake"} */ how) => addEvent({ type: "tended", index, name, how });
  const buttons = [
    !isTiedUp && button("Tie up", () => tend("tie up"), { "aria-label": `Tie up ${name}` }),
    button("Wake", () => tend("wake"), { "aria-label": `Wake ${name}` }),
    button("Wait it out", () => wait(rounds), { "aria-label": `Wait until ${name} wakes` }),
  ];
  return h("li.wrapping", {}, h("div", {}, text), h("div.row", {}, buttons));
}

/** @param {LogEntry} entry */
function entryButtons({ ruled, event, outcome }) {
  if (!ruled) return button("Undo back to here", () => undo(event));
  const amend = (/** @type {"removed" | "timeless"} */ how) =>
    addEvent({ type: "amended", id: ruled.id, how });
  return [
    ruled.question &&
      button("Correct", () => reopen(ruled, "correcting"), { "aria-label": `Correct: ${outcome}` }),
    copyButton("Copy", ruled.verdict.text, ruled.id),
    ruled.verdict.takes && button("It took no time", () => amend("timeless")),
    button("Remove", () => amend("removed"), { "aria-label": `Remove: ${outcome}` }),
  ];
}

/** A ruling's buttons are always shown. Any other entry keeps its dice and its button in a fold. @param {LogEntry} entry @param {number} index */
function logItem(entry, index) {
  const title = h(
    "div",
    {},
    h("b", {}, entry.outcome),
    h("small", {}, `Round ${entry.round}. ${entry.title}`),
  );
  const buttons = h("div.row", {}, entryButtons(entry));
  const content = () => [lines(entry.lines), buttons];
  return h(
    "li.wrapping",
    {},
    entry.ruled
      ? [title, buttons]
      : fold(`entry ${entry.event} ${entry.title}`, title, content, index === 0 && entry.lines.length > 0),
  );
}

/** @param {NightReply} now */
function commands(now) {
  const waitSome = () => {
    if (/^\d{1,4}$/.test(passing.typing[WAIT_BOX]?.trim() ?? "")) wait(Number(takeTyping(WAIT_BOX)));
    else say("night", "Give the rounds to wait as a whole number.");
  };
  const setWatch = (/** @type {Record<string, any>} */ tables) => send("night/watch", () => ({ tables }));
  const watch = () => [
    now.play && h("small", {}, "A plan's own deadline and patrol come first."),
    watchFields("tonight", now.watch, setWatch),
  ];
  const input = h("input", {
    ...waiting(WAIT_BOX),
    inputmode: "numeric",
    placeholder: "rounds",
    "aria-label": "Rounds to wait",
  });
  return [
    h("ul.list", { "aria-label": "Sleepers" }, now.sleepers.map(sleeperItem)),
    form(
      "form.row.die",
      waitSome,
      input,
      h("button", {}, "Wait"),
      button(now.is_alarmed ? "Cancel the alarm" : "Raise the alarm", () =>
        declare(now.is_alarmed ? "no alarm" : "alarm"),
      ),
    ),
    now.watch_words.map((text) => h("small", {}, text)),
    fold("watch", "A deadline and a patrol for tonight", watch),
  ];
}

export function nightPanel() {
  const { reply: now, error } = askForNight();
  const startAgain = button("New night", () => send("night/new", () => ({})));
  return h(
    "section.tonight.stack",
    { "aria-label": "Tonight" },
    h("h2", {}, "Tonight"),
    error && [h("p.fault", {}, error), startAgain],
    now && [
      commands(now),
      h("ol.list.log", { "aria-label": "The log" }, now.log.map(logItem)),
      now.count > 0 && h("div.row", {}, copyButton("Copy the account", now.account), startAgain),
      historyFold("night"),
    ],
  );
}
