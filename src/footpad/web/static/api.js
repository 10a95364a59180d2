// Every call to Footpad goes through here.

const SLOW_MS = 1500;
const LONGEST_MS = 15_000;
let slowCalls = 0;

const announce = (detail) => dispatchEvent(new CustomEvent("connection", { detail }));

/** Resolves to the answer, or to {error} for bad input. With no answer it adds {offline: true}. */
async function send(path, body, signal) {
  let isSlow = false;
  const timer = setTimeout(() => {
    [isSlow, slowCalls] = [true, slowCalls + 1];
    announce({ isWaiting: true });
  }, SLOW_MS);
  let answer;
  try {
    const response = await fetch(`page/${path}`, { method: "POST", body, signal });
    answer = { ...(await response.json()), offline: response.status === 403 };
  } catch {
    answer = { error: "Footpad's server is not answering. Start it again if it has stopped.", offline: true };
  }
  clearTimeout(timer);
  slowCalls -= isSlow;
  announce({ isWaiting: slowCalls > 0, fault: answer.offline ? answer.error : "" });
  return answer;
}

export const call = (name, body = {}) => send(name, JSON.stringify(body), AbortSignal.timeout(LONGEST_MS));

export const upload = (route, file, replace) => send(`${route}?${new URLSearchParams({ name: file.name, replace })}`, file);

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
