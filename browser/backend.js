// The page's back end with no server. The build puts this in place of the server's backend.js.
import { asset, sizeOf } from "./assets.js";
import * as store from "./store.js";

const AT_START = ["worker", "wasm", "stdlib", "app"];
const NOT_STORED =
  "Nothing was saved: this browser's storage is full, or is forbidden to this page, as it may be in a private window.";
// Answers that were worked out by the build, for the page to open with.
const opening = JSON.parse(document.getElementById("opening").textContent);

let worker = null;
let starting = null;
let sheetReader = null;
let isReady = false;
let queue = Promise.resolve();

export const isInBrowser = true;

const announce = (type, detail) => dispatchEvent(new CustomEvent(type, { detail }));

function ask(job, given) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) =>
      "failure" in data ? reject(new Error(data.failure)) : resolve(data.result);
    worker.onerror = (event) => reject(new Error(event.message ?? "the browser would not run it"));
    worker.postMessage({ job, given }, [port2]);
  });
}

const dataUrl = (bytes) =>
  new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result) });
    reader.readAsDataURL(new Blob([bytes], { type: "text/javascript" }));
  });

async function start() {
  const total = AT_START.reduce((sum, name) => sum + sizeOf(name), 0);
  let loaded = 0;
  announce("starting", 0);
  try {
    const onBytes = (count) => announce("starting", (0.8 * (loaded += count)) / total);
    const [script, wasm, stdlib, app] = await Promise.all(AT_START.map((name) => asset(name, onBytes)));
    // From a data: URL it runs from disk too, and is bound by the page's own policy.
    worker = new Worker(await dataUrl(script), { type: "module" });
    await ask("start", { wasm, stdlib, app });
    isReady = true;
    keepForOffline();
  } finally {
    announce("starting", isReady ? 1 : null);
  }
}

function keepForOffline() {
  if (!document.querySelector("link[rel=manifest]") || !navigator.serviceWorker) return;
  navigator.serviceWorker.register("service-worker.js").catch(() => {}); // It still works online.
}

async function answered(path, query, body) {
  await (starting ??= start());
  if (path === "cast/import") await (sheetReader ??= asset("sheets").then((archive) => ask("add", archive)));
  for (;;) {
    const seen = await store.read();
    const { answer, files } = await ask("answer", { path, query, body, files: JSON.stringify(seen.files) });
    try {
      if (!files || (await store.write(seen, files))) return answer;
    } catch {
      return { error: NOT_STORED };
    }
  }
}

/** Python may have been left in any state, so the next request starts it afresh. */
function failed(error) {
  worker?.terminate();
  [worker, starting, sheetReader, isReady] = [null, null, null, false];
  const cause = error.message.trim().split("\n").at(-1).slice(0, 200);
  throw new Error(`Footpad could not load or answer (${cause}). Nothing that is stored has changed.`);
}

const sorted = (key, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value;

async function fromTheBuild(path, body) {
  const found = opening.answers[`${path} ${JSON.stringify(JSON.parse(body), sorted)}`];
  const cast = (await store.read()).files["cast.toml"] ?? "";
  const isOverruled =
    path !== "menus" && new RegExp(`^\\W*(${opening.names.join("|")})\\W*=`, "im").test(cast);
  return found && !isOverruled ? { ...found, isProvisional: true } : null;
}

export async function send(path, query, body) {
  const early = !isReady && typeof body === "string" && (await fromTheBuild(path, body));
  if (early) return early;
  const bytes = new Uint8Array(await new Blob([body]).arrayBuffer());
  const mine = queue.then(() => answered(path, query, bytes).catch(failed));
  queue = mine.catch(() => {});
  return mine;
}

if (navigator.serviceWorker?.controller)
  navigator.serviceWorker.oncontrollerchange = () => announce("outdated");
// Once the page is listening. If Python cannot start, a request that must wait for it says why.
setTimeout(() =>
  send("menus", "", new Blob(["{}"])).catch((error) => announce("connection", { fault: error.message })),
);
