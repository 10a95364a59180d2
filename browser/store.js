// All that is saved, in the browser's storage, as one record that has a version.

/** @typedef {{ version: number, files: Record<string, string> }} Stored */

/** @type {Stored} */
const EMPTY = { version: 0, files: {} };
/** @type {Promise<IDBDatabase> | null} */
let opening = null;

/** @param {IDBRequest} request @returns {Promise<any>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function database() {
  if (!opening) {
    const request = indexedDB.open("footpad", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("kept");
    opening = done(request);
    opening.then(
      (opened) => (opened.onclose = () => (opening = null)),
      () => (opening = null),
    );
  }
  return opening;
}

async function readOnce() {
  return (await done((await database()).transaction("kept").objectStore("kept").get("files"))) ?? EMPTY;
}

/** Where storage is forbidden there is nothing in it, and rulings still work. Any other failure throws. */
export async function read() {
  try {
    return await readOnce();
  } catch (error) {
    if (error instanceof DOMException && error.name === "SecurityError") return EMPTY;
    opening = null; // Safari can lose its connection to the database while a tab sleeps.
    return readOnce();
  }
}

/** Ask the browser to keep the storage, and say so if it will not. */
export async function askToKeep() {
  const isSafe = await navigator.storage?.persist?.().catch(() => false);
  if (!isSafe) dispatchEvent(new Event("unsafe"));
}

/**
 * False if another tab has written since `seen` was read. Throws if the browser will not store it.
 * @param {Stored} seen @param {Stored["files"]} files
 */
export async function write(seen, files) {
  const transaction = (await database()).transaction("kept", "readwrite", { durability: "strict" });
  const ended = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
  const kept = transaction.objectStore("kept");
  const now = (await done(kept.get("files"))) ?? EMPTY;
  if (now.version !== seen.version) return false;
  kept.put({ version: now.version + 1, files }, "files");
  if (!(await ended)) throw transaction.error;
  return true;
}
