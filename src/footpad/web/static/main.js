// The page: it shows the view that the state names, and asks afresh whenever something may have changed.
import "./log.js";
import { call } from "./api.js";
import { isInBrowser } from "./backend.js";
import * as cast from "./cast.js";
import { $, $$, kept, setText } from "./dom.js";
import { isPlaying } from "./heist.js";
import { RULES_CHANGED, loadMenus, menus, showRules } from "./menus.js";
import * as plan from "./plan.js";
import { keyOf, viewOf } from "./question.js";
import { RulingView } from "./ruling-view.js";
import { catchUp, inOrder } from "./ruling.js";
import { canShare, share } from "./share.js";
import { toPaper } from "./sheet.js";
import { defaults, get, oldAddress, reword, set } from "./state.js";
import * as workshop from "./workshop.js";

/** @type {Record<string, { show(): unknown, enter?(): void, rulesKey?: string }>} */
const views = {
  mug: new RulingView("mug", ["thief", "victim"]),
  acrobatics: new RulingView("acrobatics", ["thief"]),
  plan,
  workshop,
  cast,
};
let open = "";

/** @param {Record<string, string>} keys Those of an address from an earlier release. */
async function upgrade(keys) {
  const { error, ...found } = await call("address", { keys });
  if (error || JSON.stringify(keys) !== JSON.stringify(oldAddress())) return;
  reword(found);
  show();
}

function show() {
  const old = oldAddress();
  if (old) return void upgrade(old);
  const view = Object.hasOwn(views, get("view")) ? get("view") : "mug";
  if (view !== open) {
    for (const tab of $$("nav button")) {
      const isOpen = tab.dataset.view === view;
      tab.ariaCurrent = isOpen ? "page" : null;
      $(`#${tab.dataset.view}`).hidden = !isOpen;
      if (isOpen) document.title = `${tab.textContent} - Footpad`;
    }
    const about = $(`#${view} .about`);
    about?.append($("#sleepers"));
    $("#log").hidden = !about;
    $("#share").hidden = !canShare(view);
    toPaper();
    views[view].enter?.();
    open = view;
  }
  showRules(views[view].rulesKey);
  views[view].show();
}

/** Ask everything afresh: the server is back, or the DM is, and another tab may have been at work. */
async function start() {
  if (!(await loadMenus())) return;
  for (const form of menus.forms) {
    for (const { key, value } of form.controls) defaults[keyOf(viewOf(form), key)] ||= value;
  }
  addEventListener("state", show);
  if (open) views[open].enter?.();
  show();
  catchUp();
}

/** @param {string | null} theme */
function useTheme(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  return theme;
}

/** @param {string} type @param {(detail: any) => void} listener */
const on = (type, listener) =>
  addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));

for (const tab of $$("nav button")) tab.onclick = () => inOrder(() => set({ view: tab.dataset.view }));
$("#theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark";
  kept.set("footpad-theme", useTheme(other));
};
$("#share").onclick = () => share(open);
$("#retry").onclick = start;
$("#outdated button").onclick = () => location.reload();
$("#in-browser").hidden = !isInBrowser;
on("offline-ready", () => ($("#ready").hidden = false));
$("#ready button").onclick = () => ($("#ready").hidden = true);
$("#no-scripts").remove();
on("outdated", () => ($("#outdated").hidden = false));
// With no server, Python starts in the browser. The progress is 1 when it has, and null if it cannot.
on("starting", (progress) => {
  $("#starting").hidden = progress === 1 || progress === null;
  $("#starting progress").value = progress ?? 0;
  if (progress === 1) start();
});
on("connection", ({ isWaiting, fault }) => {
  $("#waiting").hidden = !isWaiting;
  if (fault === undefined) return;
  $("#offline").hidden = !fault;
  setText($("#offline span"), fault);
});
addEventListener("storage", ({ key }) => key === RULES_CHANGED && start());
document.addEventListener("visibilitychange", () => document.hidden || start());
useTheme(kept.get("footpad-theme", null));
if (!location.hash && isPlaying()) reword({ view: "plan" });
start();
