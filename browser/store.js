// The cast and the saved rules, in the browser's storage, as one record that has a version.

const EMPTY = { version: 0, files: {} };
let opening = null;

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

/** Where storage is forbidden there is nothing in it, and rulings still work. */
export async function read() {
  try {
    return (await done((await database()).transaction("kept").objectStore("kept").get("files"))) ?? EMPTY;
  } catch {
    return EMPTY;
  }
}

/** False if another tab has written since `seen` was read. Throws if the browser will not store it. */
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
  navigator.storage?.persist?.().catch(() => {});
  return true;
}
