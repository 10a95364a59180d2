// The page: a header, tonight's line, the view that the state names, and the notices.
import { castView } from "./cast/view.js";
import { kept } from "./core/device.js";
import { h } from "./core/dom.js";
import { redraw, say, scrollToTop, show } from "./core/screen.js";
import { ask } from "./core/server.js";
import { DEFAULTS, oldAddress, replaceOldAddress, state, update } from "./core/state.js";
import { adoptOldLog, sendUnansweredDice } from "./night/night.js";
import { closeTonight, tonight } from "./night/tonight.js";
import { notices } from "./notices.js";
import { button } from "./parts/controls.js";
import { loadedMenus } from "./parts/menus.js";
import { planView } from "./plan/view.js";
import { stopCorrecting } from "./rulings/correcting.js";
import { resendDice } from "./rulings/dice.js";
import { rulingView } from "./rulings/view.js";
import { canShare, share } from "./share.js";
import { workshopView } from "./workshop/view.js";

const THEME = "footpad-theme";
/** @type {Record<string, { label: string, draw: () => unknown }>} */
const VIEWS = {
  blows: { label: "Blows", draw: () => rulingView("blows") },
  feats: { label: "Feats", draw: () => rulingView("feats") },
  plan: { label: "Plan", draw: planView },
  workshop: { label: "Workshop", draw: workshopView },
  cast: { label: "Cast", draw: castView },
};
let hasStarted = false;

function switchTheme() {
  const isDarkByDefault = matchMedia("(prefers-color-scheme: dark)").matches;
  const current = kept.get(THEME) ?? (isDarkByDefault ? "dark" : "light");
  kept.set(THEME, current === "dark" ? "light" : "dark");
  redraw();
}

/** @param {string} view */
function open(view) {
  stopCorrecting();
  closeTonight();
  say("added");
  update({ view });
  scrollToTop();
}

/** @param {string} current */
function header(current) {
  const tabs = Object.entries(VIEWS).map(([view, { label }]) =>
    button(label, () => open(view), { "aria-current": view === current && "page" }),
  );
  return h(
    "header",
    {},
    h("h1", {}, "Footpad"),
    h("nav", { "aria-label": "Views" }, tabs),
    button("Share", share, { class: "quiet", disabled: !(hasStarted && canShare()) }),
  );
}

/** @param {Record<string, string>} keys */
function upgradeAddress(keys) {
  const { reply, error, isFresh } = ask("address", "address", { keys });
  if (isFresh && reply) queueMicrotask(() => oldAddress && replaceOldAddress(reply));
  return h("p.fault", {}, error);
}

function start() {
  hasStarted = true;
  queueMicrotask(() => {
    adoptOldLog();
    resendDice();
  });
}

/** @param {string} view */
function content(view) {
  if (!loadedMenus()) return h("p.fault", {}, ask("menus", "menus", {}).error);
  if (oldAddress) return upgradeAddress(oldAddress);
  if (!hasStarted) start();
  try {
    return [tonight(), VIEWS[view].draw()];
  } catch (error) {
    console.warn(error);
    const startAfresh = button("Start afresh", () => update(DEFAULTS));
    return h("p.notice", {}, "This address is damaged. ", startAfresh);
  }
}

function page() {
  const view = Object.hasOwn(VIEWS, state.view) ? state.view : DEFAULTS.view;
  document.title = `${VIEWS[view].label} - Footpad`;
  document.documentElement.dataset.theme = kept.get(THEME) ?? "";
  const main = h("main", {}, content(view));
  const theme = h(
    "aside.theme",
    { "aria-label": "Colors" },
    button("Light or dark", switchTheme, { class: "quiet" }),
  );
  return [header(view), main, theme, notices()];
}

addEventListener("reconnected", () => {
  if (!hasStarted) return;
  resendDice();
  sendUnansweredDice();
});
addEventListener("storage", redraw);
matchMedia("(min-width: 50rem)").addEventListener("change", redraw);
show(page);
