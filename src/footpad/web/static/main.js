import * as acrobatics from "./acrobatics.js";
import { call } from "./api.js";
import * as cast from "./cast.js";
import { $, $$, el, kept } from "./dom.js";
import * as mug from "./mug.js";
import { buildPickers } from "./picker.js";
import { defaults, get, set } from "./state.js";
import * as workshop from "./workshop.js";

const views = { mug, acrobatics, workshop, cast };
let started = false;

function show() {
  const view = Object.hasOwn(views, get("view")) ? get("view") : "mug";
  for (const tab of $$("nav button")) {
    const isOpen = tab.dataset.view === view;
    tab.ariaCurrent = isOpen ? "page" : null;
    $(`#${tab.dataset.view}`).hidden = !isOpen;
    if (isOpen) document.title = `${tab.textContent} - Footpad`;
  }
  $("#log").hidden = !["mug", "acrobatics"].includes(view);
  views[view].show();
}

async function start() {
  if (!started) {
    const menus = await call("menus");
    if (menus.error) return;
    started = true;
    defaults.rules = menus.default_rules;
    for (const select of $$("[data-menu]")) {
      select.append(...menus[select.dataset.menu].map((name) => el("option", {}, name)));
    }
    buildPickers(menus.bestiary);
    addEventListener("state", show);
  }
  await cast.refresh();
  show();
}

function useTheme(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  kept.set("footpad-theme", theme);
}

for (const tab of $$("nav button")) {
  tab.onclick = () => {
    set({ view: tab.dataset.view });
    cast.refresh();
  };
}
$("#theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  useTheme((document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark");
};
$("#retry").onclick = start;
addEventListener("connection", ({ detail: isUp }) => ($("#offline").hidden = isUp));
useTheme(kept.get("footpad-theme", null));
start();
