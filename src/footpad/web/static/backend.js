// The page's back end: `footpad serve`. The build for browsers has another in its place.

const LONGEST_MS = 30_000;

export const isInBrowser = false;

/**
 * Resolves to the answer. If there is none, throws an error that says what to do.
 * @param {string} path @param {string} query @param {string | File} body @returns {Promise<any>}
 */
export async function send(path, query, body) {
  const signal = body instanceof File ? null : AbortSignal.timeout(LONGEST_MS);
  let response;
  let answer;
  try {
    response = await fetch(`page/${path}?${query}`, { method: "POST", body, signal });
    answer = await response.json();
  } catch {
    throw new Error("Footpad's server is not answering. Start it again if it has stopped.");
  }
  if (response.status === 403) throw new Error(answer.error);
  return answer;
}
