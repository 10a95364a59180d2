// The night as Python has worked it out, and the commands that the DM gives it.
/** @import { CommandBody, NewNightBody, NightReply } from "../types.js" */
import { kept } from "../core/device.js";
import { redraw, say } from "../core/screen.js";
import { announceChange, ask, call, inOrder, remember } from "../core/server.js";

/**
 * @typedef {CommandBody["command"]} Command
 * @typedef {import("../core/server.js").Answer<"night">} NightAnswer
 */

const OLD_KEYS = ["evening", "log", "rounds", "heist"];
const ADOPTED = "footpad-adopted";
const SLOTS_THAT_FOLLOW_THE_NIGHT = ["night", "ruling", "creature", "history"];

/**
 * What this tab's own commands have made of each revision. A tap may come before the answer to the
 * tap before it, and then counts as given for the night that that one leads to.
 * @type {Map<string, NightReply>}
 */
const successors = new Map();
let jobsUnderWay = 0;
/** Dice that were typed for the night and have not been answered, each with the night that was shown. @type {{ typed: string, seen: NightReply }[]} */
export const unansweredDice = [];

export const askForNight = () => ask("night", "night", {});
export const night = () => askForNight().reply;

/** The log's entry for a ruling. @param {string} id */
export const loggedEntry = (id) => night()?.log.find((entry) => entry.ruling && entry.cause === id);

/** @param {NightReply} seen @returns {NightReply} */
function afterOwnCommands(seen) {
  const next = successors.get(seen.revision);
  return next ? afterOwnCommands(next) : seen;
}

/** @param {NightAnswer} answer */
function take({ reply, error }) {
  say("night", error);
  announceChange(SLOTS_THAT_FOLLOW_THE_NIGHT);
  if (reply) remember("night", reply);
}

/**
 * Send a command for the night that the DM saw. Call it only from a job given to `inTurn`.
 * @param {NightReply | undefined} seen @param {(night: NightReply) => Command} commandFor
 * @returns {Promise<NightAnswer>}
 */
export async function sendCommand(seen, commandFor) {
  // The no-install build takes taps before it has read the night.
  const shown = seen ? { reply: seen } : await call("night", {});
  if (!shown.reply) {
    take(shown);
    return shown;
  }
  const basis = afterOwnCommands(shown.reply);
  const answer = await call("night/command", { revision: basis.revision, command: commandFor(basis) });
  if (answer.reply) successors.set(basis.revision, answer.reply);
  take(answer);
  return answer;
}

/** Run a job that may send commands, after the taps before it. @template T @param {() => Promise<T>} job */
export async function inTurn(job) {
  jobsUnderWay += 1;
  try {
    return await inOrder(job);
  } finally {
    jobsUnderWay -= 1;
    if (!jobsUnderWay && !unansweredDice.length) successors.clear();
  }
}

/** Give a command, and say whether it was carried out. @param {Command} command */
export async function give(command) {
  const seen = night();
  const { reply } = await inTurn(() => sendCommand(seen, () => command));
  return Boolean(reply);
}

/** @param {number | string} time */
export const wait = (time) => give({ type: "PassTime", time: String(time) });

/** @param {NewNightBody} [body] */
export async function startNewNight(body = {}) {
  const answer = await inOrder(() => call("night/new", body));
  take(answer);
  return Boolean(answer.reply);
}

/** @param {string} typed */
export function enterForNight(typed) {
  const seen = night();
  if (seen) unansweredDice.push({ typed, seen });
  sendUnansweredDice();
}

export function takeBackNightDie() {
  unansweredDice.pop();
  redraw();
}

/** With no connection the dice are kept, and this is called again when there is one. */
export const sendUnansweredDice = () =>
  inTurn(async () => {
    while (unansweredDice.length) {
      const die = unansweredDice[0];
      const { error, isOffline } = await sendCommand(die.seen, (basis) => ({
        type: "EnterDie",
        roll_id: basis.prompt?.roll_id ?? "",
        typed: die.typed,
      }));
      if (isOffline) return;
      if (unansweredDice[0] === die) unansweredDice.shift();
      // The dice after a wrong one would each fall to the wrong roll.
      if (error && unansweredDice.length) {
        const unused = unansweredDice.splice(0).map(({ typed }) => `"${typed}"`);
        say("night", `${error} Not used: ${unused.join(", ")}.`);
      }
      redraw();
    }
  });

/** Hand over the log and the play that earlier releases kept in this browser. They are left in place. */
export async function adoptOldLog() {
  const stored = Object.fromEntries(OLD_KEYS.map((key) => [key, kept.get(`footpad-${key}`)]));
  if (kept.get(ADOPTED) || !Object.values(stored).some(Boolean)) return;
  const answer = await inOrder(() => call("night/adopt", { stored }));
  take(answer);
  if (answer.reply) kept.set(ADOPTED, true);
}
