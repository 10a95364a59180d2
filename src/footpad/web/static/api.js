// Every call to Footpad goes through here, whichever back end answers it.
import * as backend from "./backend.js";

const SLOW_MS = 1500;
let slowCalls = 0;

const announce = (detail) => dispatchEvent(new CustomEvent("connection", { detail }));

/** Resolves to the answer, or to {error} for bad input. With no answer it adds {offline: true}. */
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
  slowCalls -= isSlow;
  announce({ isWaiting: slowCalls > 0, fault: answer.offline ? answer.error : "" });
  return answer;
}

export const call = (name, body = {}) => send(name, "", JSON.stringify(body));

export const upload = (route, file, replace, encoding = "") =>
  send(route, String(new URLSearchParams({ name: file.name, replace, encoding })), file);

/**
 * A `call` for live input: one request at a time, and null for a question since overtaken.
 * One that has `onAnswer` is sent even so.
 */
export function latestOnly() {
  let newest = 0;
  let running = Promise.resolve();
  return (name, body, onAnswer) => {
    const mine = ++newest;
    running = running.then(async () => {
      const answer = mine === newest || onAnswer ? await call(name, body) : null;
      if (onAnswer) onAnswer(answer);
      return mine === newest ? answer : null;
    });
    return running;
  };
}
