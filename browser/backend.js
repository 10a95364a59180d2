// The page's back end with no server. The build puts this in place of the server's backend.js.
import { asset, sizeOf } from "./assets.js";
import * as store from "./store.js";

const AT_START = ["worker", "wasm", "stdlib", "app"];
const NIGHT = "night.json";
const NOT_STORED =
  "Nothing was saved: this browser's storage is full, or is forbidden to this page, as it may be in a private window.";
const NOT_READ = "This browser's storage could not be read just now. Nothing in it has been changed.";
// Answers that were worked out by the build, for the page to open with.
const opening = JSON.parse(document.getElementById("opening")?.textContent ?? "");

/** @type {Promise<Worker> | null} */
let python = null;
/** @type {Promise<unknown> | null} */
let sheetReader = null;
let isReady = false;
let unstoredNight = "";
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export const isInBrowser = true;

/** @param {string} type @param {unknown} [detail] */
const announce = (type, detail) => dispatchEvent(new CustomEvent(type, { detail }));

/** @param {Worker} worker @param {string} job @param {unknown} given @returns {Promise<any>} */
function ask(worker, job, given) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) =>
      "failure" in data ? reject(new Error(data.failure)) : resolve(data.result);
    worker.onerror = (event) => reject(new Error(event.message ?? "the browser would not run it"));
    worker.postMessage({ job, given }, [port2]);
  });
}

/** @param {BlobPart[]} parts @returns {Promise<string>} */
const dataUrl = (parts) =>
  new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(String(reader.result)) });
    reader.readAsDataURL(new Blob(parts, { type: "text/javascript" }));
  });

async function start() {
  const total = AT_START.reduce((sum, name) => sum + sizeOf(name), 0);
  let loaded = 0;
  let hasEnded = false;
  let worker;
  announce("starting", 0);
  try {
    const onBytes = (/** @type {number} */ count) =>
      hasEnded || announce("starting", (0.8 * (loaded += count)) / total);
    const [script, wasm, stdlib, app] = await Promise.all(AT_START.map((name) => asset(name, onBytes)));
    // As it loads, Pyodide tells an iPad from a Mac by this, which a worker lacks.
    const touch = `navigator.maxTouchPoints = ${navigator.maxTouchPoints};\n`;
    // From a data: URL it runs from disk too, and is bound by the page's own policy.
    worker = new Worker(await dataUrl([touch, script]), { type: "module" });
    await ask(worker, "start", { wasm, stdlib, app });
    isReady = true;
    keepForOffline();
    return worker;
  } finally {
    hasEnded = true;
    if (!isReady) worker?.terminate();
    announce("starting", isReady ? 1 : null);
  }
}

async function keepForOffline() {
  if (!document.querySelector("link[rel=manifest]") || !navigator.serviceWorker) return;
  const isFirstVisit = !navigator.serviceWorker.controller;
  // Without it, the site still works online.
  const registration = await navigator.serviceWorker.register("service-worker.js").catch(() => null);
  if (!registration) return;
  const lookForABuild = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", lookForABuild);
  addEventListener("focus", lookForABuild);
  await navigator.serviceWorker.ready;
  if (isFirstVisit) announce("offline-ready");
}

/** Python may have been left in any state, so the next request starts it afresh. @param {Error} error @returns {never} */
function failed(error) {
  python?.then(
    (worker) => worker.terminate(),
    () => {},
  );
  [python, sheetReader, isReady] = [null, null, false];
  const cause = error.message.trim().split("\n").at(-1)?.slice(0, 200);
  throw new Error(`Footpad could not load or answer (${cause}). Nothing that is stored has changed.`);
}

/** What is stored, with the night that is only in memory, if there is one. */
async function stored() {
  const seen = await store.read().catch(() => Promise.reject(new Error(NOT_READ)));
  return unstoredNight ? { ...seen, files: { ...seen.files, [NIGHT]: unstoredNight } } : seen;
}

/** @param {Record<string, string>} files */
const withoutTheNight = (files) => JSON.stringify({ ...files, [NIGHT]: null }, sorted);

/** @param {string} path @param {string} query @param {Uint8Array} body */
async function answered(path, query, body) {
  const worker = await (python ??= start()).catch(failed);
  if (path === "cast/import")
    await (sheetReader ??= asset("sheets").then((archive) => ask(worker, "add", archive))).catch(failed);
  for (;;) {
    const seen = await stored();
    const given = { path, query, body, files: JSON.stringify(seen.files) };
    const { answer, files } = await ask(worker, "answer", given).catch(failed);
    if (!files) return answer;
    const isOnlyTheNight = withoutTheNight(files) === withoutTheNight(seen.files);
    try {
      if (!(await store.write(seen, files))) continue;
    } catch {
      if (!isOnlyTheNight) return { error: NOT_STORED };
      if (!unstoredNight) announce("forgetful");
      unstoredNight = files[NIGHT]; // Play can go on without storage.
      return answer;
    }
    unstoredNight = "";
    if (!isOnlyTheNight) store.askToKeep();
    return answer;
  }
}

/** @param {string} key @param {any} value */
const sorted = (key, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** @param {string} path @param {string} body */
async function fromTheBuild(path, body) {
  const found = opening.answers[`${path} ${JSON.stringify(JSON.parse(body), sorted)}`];
  const cast = (await stored()).files["cast.toml"] ?? "";
  const hasTheirNames = new RegExp(`^\\W*(${opening.names.join("|")})\\W*=`, "im").test(cast);
  const isOverruled = path !== "menus" && (hasTheirNames || cast.includes("[switches]"));
  return found && !isOverruled ? { ...found, isProvisional: true } : null;
}

/** If Python cannot start, the page is told why, and may try again. */
function startSoon() {
  const report = (/** @type {Error} */ error) => announce("cannot-start", error.message);
  setTimeout(() => (python ??= start()).catch(failed).catch(report));
}

/** @param {string} path @param {string} query @param {string | File} body */
export async function send(path, query, body) {
  if (!python && path === "menus") startSoon();
  const early = !isReady && typeof body === "string" && (await fromTheBuild(path, body));
  if (early) return early;
  const bytes = new Uint8Array(await new Blob([body]).arrayBuffer());
  const mine = queue.then(() => answered(path, query, bytes));
  queue = mine.catch(() => {});
  return mine;
}

// The first service worker to take over is no new version.
let hasAVersion = Boolean(navigator.serviceWorker?.controller);
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (hasAVersion) announce("outdated");
  hasAVersion = true;
});
