// The night as Python has worked it out, and the calls that add to it.
/** @import { EventBody, NightReply, RollBody, Routes } from "../types.js" */
import { kept } from "../core/device.js";
import { redraw, say } from "../core/screen.js";
import { announceChange, ask, call, inOrder, remember } from "../core/server.js";

/** @typedef {{ [R in keyof Routes]: Routes[R]["reply"] extends NightReply ? R : never }[keyof Routes]} NightRoute */

const OLD_KEYS = ["evening", "log", "rounds", "heist"];
const ADOPTED = "footpad-adopted";

/** Dice that were typed for the night, and have not been answered yet. @type {string[]} */
export const unanswered = [];
let mistakes = 0;

export const askForNight = () => ask("night", "night", {});
export const night = () => askForNight().reply;
const seen = () => night()?.count ?? 0;

/** @param {string} id */
export const loggedRuling = (id) => night()?.log.find(({ ruled }) => ruled?.id === id)?.ruled ?? undefined;

/** Change the night, from within a job that is already in order. Says whether it did. @template {NightRoute} R @param {R} route @param {Routes[R]["body"]} body */
export async function sendNow(route, body) {
  const { reply, error } = await call(route, body);
  say("night", error);
  announceChange(["night", "ruling", "history"]);
  if (reply) remember("night", reply);
  return Boolean(reply);
}

/** The body is made when its turn comes, so that it follows the taps before it. @template {NightRoute} R @param {R} route @param {() => Routes[R]["body"]} body */
export const send = (route, body) => inOrder(() => sendNow(route, body()));

/** @param {EventBody["event"]} event @param {boolean} dependsOnWhatIsShown If so, another tab's events void it. */
export const addEvent = (event, dependsOnWhatIsShown = true) =>
  send("night/add", () => ({ event, seen: dependsOnWhatIsShown ? seen() : null }));

/** @param {import("../types.js").Declared["what"]} what */
export const declare = (what) => addEvent({ type: "declared", what });

/** @param {number} rounds */
export const wait = (rounds) => addEvent({ type: "waited", rounds });

/** @param {number} [keep] How many events to keep. By default, all but the last. */
export const undo = (keep) => send("night/undo", () => ({ seen: seen(), keep: keep ?? seen() - 1 }));

/** @param {Omit<RollBody, "seen">} how */
export const rollForNight = (how) => send("night/roll", () => ({ ...how, seen: seen() }));

/** A die that was typed after one that proves wrong is not used, since it would fall to the wrong roll. @param {string} typed */
export function enterForNight(typed) {
  const mistakesThen = mistakes;
  unanswered.push(typed);
  inOrder(async () => {
    const isUsable = mistakesThen === mistakes;
    if (isUsable && !(await sendNow("night/roll", { typed, seen: seen() }))) mistakes += 1;
    unanswered.shift();
    redraw();
    if (!isUsable) say("night", `A die before it was refused, so "${typed}" was not used.`);
  });
}

/** Hand over the log and the play that earlier releases kept in this browser. They are left in place. */
export async function adoptOldLog() {
  const stored = Object.fromEntries(OLD_KEYS.map((key) => [key, kept.get(`footpad-${key}`)]));
  if (kept.get(ADOPTED) || !Object.values(stored).some(Boolean)) return;
  if (await send("night/adopt", () => ({ stored }))) kept.set(ADOPTED, true);
}
