// Every call to the server goes through here, so that a version with no server can replace it.

/** Resolves to the answer, or to {error} for bad input. With no server it adds {offline: true}. */
async function send(path, body) {
  let answer;
  try {
    answer = await (await fetch(`page/${path}`, { method: "POST", body })).json();
  } catch {
    answer = { error: "No answer from the server.", offline: true };
  }
  dispatchEvent(new CustomEvent("connection", { detail: !answer.offline }));
  return answer;
}

export const call = (name, body = {}) => send(name, JSON.stringify(body));

export const upload = (file, replace) =>
  send(`cast/import?${new URLSearchParams({ name: file.name, replace })}`, file);

/** A `call` for live input: one request at a time, and null for a question since overtaken. */
export function latestOnly() {
  let newest = 0;
  let running = Promise.resolve();
  return (name, body) => {
    const mine = ++newest;
    running = running.then(async () => {
      const answer = mine === newest ? await call(name, body) : null;
      return mine === newest ? answer : null;
    });
    return running;
  };
}
