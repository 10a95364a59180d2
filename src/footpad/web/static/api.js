// Every call to Footpad goes through here, whichever back end answers it.
/** @import { Reply } from "./types.js" */
import * as backend from "./backend.js";

const SLOW_MS = 1500;
let slowCalls = 0;

const announce = (detail) => dispatchEvent(new CustomEvent("connection", { detail }));

/** @param {string} path @param {string} query @param {string | File} body @returns {Promise<Reply>} */
async function send(path, query, body) {
  let isSlow = false;
  const timer = setTimeout(() => {
    [isSlow, slowCalls] = [true, slowCalls + 1];
    announce({ isWaiting: true });
  }, SLOW_MS);
  const answer = await backend
    .send(path, query, body)
    .catch((error) => ({ error: error.message, offline: true }));
  clearTimeout(timer);
  slowCalls -= Number(isSlow);
  const fault = answer.offline ? answer.error : "";
  // An answer that came with the page does not show that a fault has passed.
  announce({ isWaiting: slowCalls > 0, fault: answer.isProvisional ? undefined : fault });
  return answer;
}

/** @param {string} name @param {object} [body] */
export const call = (name, body = {}) => send(name, "", JSON.stringify(body));

export const upload = (route, file, replace, encoding = "") =>
  send(route, String(new URLSearchParams({ name: file.name, replace, encoding })), file);

/** A `call` for live input: one request at a time, and null for a question since overtaken. */
export function latestOnly() {
  let newest = 0;
  /** @type {Promise<Reply | null>} */
  let running = Promise.resolve(null);
  return (/** @type {string} */ name, /** @type {object} */ body) => {
    const mine = ++newest;
    running = running.then(async () => {
      const answer = mine === newest ? await call(name, body) : null;
      return mine === newest ? answer : null;
    });
    return running;
  };
}
