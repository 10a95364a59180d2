// Every call to Footpad goes through here, whichever back end answers it.
/** @import { Routes } from "../types.js" */
import * as backend from "../backend.js";
import { redraw } from "./screen.js";

/**
 * A reply, or an `error` with any `choices` that would work. It `isOffline` if no answer came.
 * @template {keyof Routes} R
 * @typedef {{ reply?: Routes[R]["reply"], error?: string, choices?: string[], isOffline?: boolean }} Answer
 */

const SLOW_MS = 1500;
const RETRY_MS = 4000;

export const connection = { fault: "", slowCalls: 0 };
/** @type {Map<string, { key: string, asked: string, answer: object, call: object | null }>} */
const slots = new Map();
/** @type {BroadcastChannel} */
const otherTabs = new BroadcastChannel("footpad");
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @template {keyof Routes} R @param {R} route @param {Routes[R]["body"]} body @returns {Promise<Answer<R>>} */
export async function call(route, body) {
  const { file, replace = false, encoding = "" } = /** @type {any} */ (body);
  const query = file ? String(new URLSearchParams({ name: file.name, replace, encoding })) : "";
  let isSlow = false;
  const timer = setTimeout(() => {
    [isSlow, connection.slowCalls] = [true, connection.slowCalls + 1];
    redraw();
  }, SLOW_MS);
  try {
    const reply = await backend.send(route, query, file ?? JSON.stringify(body));
    // An answer that came with the page does not show that a fault has passed.
    if (connection.fault && !reply.isProvisional) {
      connection.fault = "";
      dispatchEvent(new Event("reconnected"));
    }
    return "error" in reply ? reply : { reply };
  } catch (error) {
    connection.fault = error instanceof Error ? error.message : String(error);
    return { error: connection.fault, isOffline: true };
  } finally {
    clearTimeout(timer);
    connection.slowCalls -= Number(isSlow);
    redraw();
  }
}

/**
 * Return the answer to a question, for drawing. Until it comes, this gives the slot's previous answer,
 * which is not `isFresh`. A slot has one call under way at a time, so typing cannot pile them up.
 * @template {keyof Routes} R @param {string} name @param {R} route @param {Routes[R]["body"]} body
 * @returns {Answer<R> & { isFresh: boolean }}
 */
export function ask(name, route, body) {
  const key = JSON.stringify([route, body]);
  const slot = slots.get(name) ?? { key: "", asked: "", answer: {}, call: null };
  slots.set(name, slot);
  if (slot.asked !== key && !slot.call) {
    const mine = call(route, body).then((answer) => {
      if (slot.call !== mine) return;
      Object.assign(slot, { call: null }, !answer.isOffline && { key, answer });
      redraw();
    });
    Object.assign(slot, { asked: key, call: mine });
  }
  return { ...slot.answer, isFresh: slot.key === key };
}

/** Put a reply that came another way into a slot. @param {string} name @param {object} reply */
export function remember(name, reply) {
  const key = JSON.stringify([name, {}]);
  slots.set(name, { key, asked: key, answer: { reply }, call: null });
  redraw();
}

/** Ask again: in the slots whose names start with these, or in all. @param {string[]} [names] */
export function refresh(names = [""]) {
  for (const [name, slot] of slots) if (names.some((each) => name.startsWith(each))) slot.asked = "";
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
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("focus", () => refresh());
addEventListener("reconnected", () => refresh());
setInterval(() => connection.fault && !backend.isInBrowser && refresh(), RETRY_MS);
