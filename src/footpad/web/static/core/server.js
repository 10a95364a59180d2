// Every call to Footpad goes through here, whichever back end answers it.
/** @import { Routes } from "../types.js" */
import * as backend from "../backend.js";
import { redraw, withdraw } from "./screen.js";

/**
 * A reply, or an `error` with any `choices` that would work in place of a bad `value`.
 * It `isOffline` if no answer came.
 * @template {keyof Routes} R
 * @typedef {{ reply?: Routes[R]["reply"], error?: string, value?: string, choices?: string[], isOffline?: boolean }} Answer
 */

/**
 * @typedef {object} Slot A place on the page that shows the answer to one question at a time.
 * @property {string} answered The question that `answer` is for.
 * @property {string} asked The question that was last sent.
 * @property {object} answer
 * @property {boolean} isWaiting
 */

const SLOW_MS = 1500;
const RETRY_MS = 4000;

export const connection = { fault: "", slowCalls: 0 };
/** @type {Map<string, Slot>} */
const slots = new Map();
const otherTabs = new BroadcastChannel("footpad");
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** An upload is sent as it is, with its details in the query. @param {string} route @param {any} body */
function send(route, body) {
  const { file, replace = false, encoding = "" } = body;
  if (!file) return backend.send(route, "", JSON.stringify(body));
  return backend.send(route, String(new URLSearchParams({ name: file.name, replace, encoding })), file);
}

/** Count a call as slow once it has taken a while. Returns a function to call when it is over. */
function watchForSlowness() {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    connection.slowCalls += 1;
    redraw();
  }, SLOW_MS);
  return () => {
    clearTimeout(timer);
    if (isSlow) connection.slowCalls -= 1;
    redraw();
  };
}

function reconnect() {
  withdraw(connection.fault);
  connection.fault = "";
  dispatchEvent(new Event("reconnected"));
}

/** @template {keyof Routes} R @param {R} route @param {Routes[R]["body"]} body @returns {Promise<Answer<R>>} */
export async function call(route, body) {
  const finish = watchForSlowness();
  try {
    const reply = await send(route, body);
    // An answer that came with the page does not show that a fault has passed.
    if (connection.fault && !reply.isProvisional) reconnect();
    return "error" in reply ? reply : { reply };
  } catch (error) {
    connection.fault = error instanceof Error ? error.message : String(error);
    return { error: connection.fault, isOffline: true };
  } finally {
    finish();
  }
}

/**
 * Return the answer to a question, for drawing. Until it comes, this gives the slot's previous answer,
 * which is not `isFresh`. A slot has one call under way at a time, so typing cannot pile them up.
 * @template {keyof Routes} R @param {string} name @param {R} route @param {Routes[R]["body"]} body
 * @returns {Answer<R> & { isFresh: boolean }}
 */
export function ask(name, route, body) {
  const question = JSON.stringify([route, body]);
  const slot = slots.get(name) ?? { answered: "", asked: "", answer: {}, isWaiting: false };
  slots.set(name, slot);
  if (slot.asked !== question && !slot.isWaiting) {
    slot.asked = question;
    slot.isWaiting = true;
    call(route, body).then((answer) => {
      slot.isWaiting = false;
      if (!answer.isOffline) Object.assign(slot, { answered: question, answer });
      redraw();
    });
  }
  return { ...slot.answer, isFresh: slot.answered === question };
}

/** Fill the slot of a route that takes no body, with a reply that came another way. @param {string} route @param {object} reply */
export function remember(route, reply) {
  const question = JSON.stringify([route, {}]);
  slots.set(route, { answered: question, asked: question, answer: { reply }, isWaiting: false });
  redraw();
}

/** Ask again: in the slots whose names start with these, or in all. @param {string[]} [names] */
export function refresh(names = [""]) {
  for (const [name, slot] of slots) {
    if (names.some((each) => name.startsWith(each))) slot.asked = "";
  }
  redraw();
}

/** Something that is stored has changed, here and for every other tab. @param {string[]} [names] */
export function announceChange(names) {
  refresh(names);
  otherTabs.postMessage(names);
}

/** Run jobs one after another, in the order of the taps. @template T @param {() => Promise<T>} job */
export function inOrder(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

/** Make a call that changes what is saved. @template {keyof Routes} R @param {R} route @param {Routes[R]["body"]} body */
export async function save(route, body) {
  const answer = await inOrder(() => call(route, body));
  if (answer.reply) announceChange();
  return answer;
}

otherTabs.onmessage = (/** @type {MessageEvent} */ { data }) => refresh(data);
// Another device may have made changes meanwhile.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) refresh();
});
addEventListener("focus", () => refresh());
addEventListener("reconnected", () => refresh());
setInterval(() => {
  if (connection.fault && !backend.isInBrowser) refresh();
}, RETRY_MS);
