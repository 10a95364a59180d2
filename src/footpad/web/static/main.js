import "./touch.js";
import * as acrobatics from "./acrobatics.js";
import { isInBrowser } from "./backend.js";
import * as cast from "./cast.js";
import { $, $$, kept, setText } from "./dom.js";
import { RULES_CHANGED, loadMenus, showRules } from "./menus.js";
import * as mug from "./mug.js";
import * as plan from "./plan.js";
import { canShare, share } from "./share.js";
import { get, set } from "./state.js";
import * as workshop from "./workshop.js";

const views = { mug, acrobatics, plan, workshop, cast };
let open = "";

function show() {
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
    views[view].enter?.();
    open = view;
  }
  showRules(views[view].rulesKey);
  views[view].show();
}

/** Ask everything afresh: the server is back, or the DM is, and another tab may have been at work. */
async function start() {
  if (!(await loadMenus())) return;
  addEventListener("state", show);
  if (open) views[open].enter?.();
  show();
}

function useTheme(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  return theme;
}

for (const tab of $$("nav button")) tab.onclick = () => set({ view: tab.dataset.view });
$("#theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  kept.set(
    "footpad-theme",
    useTheme((document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark"),
  );
};
$("#share").onclick = () => share(open);
$("#retry").onclick = start;
$("#outdated button").onclick = () => location.reload();
$("#in-browser").hidden = !isInBrowser;
addEventListener("outdated", () => ($("#outdated").hidden = false));
// With no server, Python starts in the browser. The progress is 1 when it has, and null if it cannot.
addEventListener("starting", ({ detail: progress }) => {
  $("#starting").hidden = progress === 1 || progress === null;
  $("#starting progress").value = progress ?? 0;
  if (progress === 1) start();
});
addEventListener("storage", ({ key }) => key === RULES_CHANGED && start());
document.addEventListener("visibilitychange", () => document.hidden || start());
addEventListener("connection", ({ detail: { isWaiting, fault } }) => {
  $("#waiting").hidden = !isWaiting;
  if (fault === undefined) return;
  $("#offline").hidden = !fault;
  setText($("#offline span"), fault);
});
useTheme(kept.get("footpad-theme", null));
start();
