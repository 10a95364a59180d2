// The page: a header, the view that the state names, and the notices.
import { castView } from "./cast/view.js";
import { kept } from "./core/device.js";
import { h } from "./core/dom.js";
import { redraw, say, scrollToTop, show } from "./core/screen.js";
import { ask } from "./core/server.js";
import { DEFAULTS, oldAddress, replaceOldAddress, state, update } from "./core/state.js";
import { adoptOldLog } from "./night/night.js";
import { notices } from "./notices.js";
import { button } from "./parts/controls.js";
import { loadedMenus } from "./parts/menus.js";
import { planView } from "./plan/view.js";
import { resendDice } from "./rulings/dice.js";
import { rulingView } from "./rulings/view.js";
import { canShare, share } from "./share.js";
import { workshopView } from "./workshop/view.js";

const THEME = "footpad-theme";
/** @type {Record<string, [string, () => unknown]>} */
const VIEWS = {
  blows: ["Blows", () => rulingView("blows")],
  feats: ["Feats", () => rulingView("feats")],
  plan: ["Plan", planView],
  workshop: ["Workshop", workshopView],
  cast: ["Cast", castView],
};
let hasStarted = false;

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  kept.set(THEME, (kept.get(THEME) ?? system) === "dark" ? "light" : "dark");
  redraw();
}

/** @param {string} current */
function header(current) {
  const tabs = Object.entries(VIEWS).map(([view, [label]]) => {
    const open = () => [say("added"), update({ view }), scrollToTop()];
    return button(label, open, { "aria-current": view === current && "page" });
  });
  const tools = [
    hasStarted && canShare() && button("Share", share, { class: "quiet" }),
    button("Light or dark", switchTheme, { class: "quiet" }),
  ];
  return h(
    "header",
    {},
    h("h1", {}, "Footpad"),
    h("nav", { "aria-label": "Views" }, tabs),
    h("div", {}, tools),
  );
}

/** @param {string} view */
function content(view) {
  if (!loadedMenus()) return h("p.fault", {}, ask("menus", "menus", {}).error);
  if (oldAddress) {
    const { reply, error, isFresh } = ask("address", "address", { keys: oldAddress });
    if (isFresh && reply) queueMicrotask(() => oldAddress && replaceOldAddress(reply));
    return h("p.fault", {}, error);
  }
  if (!hasStarted) queueMicrotask(() => [adoptOldLog(), resendDice()]);
  hasStarted = true;
  try {
    return VIEWS[view][1]();
  } catch (error) {
    console.warn(error);
    return h(
      "p.notice",
      {},
      "This address is damaged. ",
      button("Start afresh", () => update(DEFAULTS)),
    );
  }
}

function page() {
  const view = Object.hasOwn(VIEWS, state.view) ? state.view : DEFAULTS.view;
  document.title = `${VIEWS[view][0]} - Footpad`;
  document.documentElement.dataset.theme = kept.get(THEME) ?? "";
  const main = h("main", {}, content(view));
  return [header(view), main, notices()];
}

addEventListener("reconnected", () => hasStarted && resendDice());
addEventListener("storage", redraw);
matchMedia("(min-width: 50rem)").addEventListener("change", redraw);
show(page);
