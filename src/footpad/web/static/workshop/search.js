// "Find a rule". Each request tries some more settings, so the search can show progress and be stopped.
/** @import { SettingControl, TrialReply } from "../types.js" */
import { h } from "../core/dom.js";
import { redraw } from "../core/screen.js";
import { call } from "../core/server.js";
import { state } from "../core/state.js";
import { button, tick } from "../parts/controls.js";
import { changeRule, draftBody } from "./draft.js";
import { fullLabel } from "./settings.js";

const MAX_SHOWN = 5;
const mayMove = new Set(["shock.per_point", "damage.lasting_percent", "knockout.tests"]);

/** @typedef {{ question: string, status: string, progress: number | null, best: TrialReply[] }} Search Its `progress` is null once it is over. */

/** The search under way, or the last one. @type {Search | null} */
let latest = null;

const question = () => JSON.stringify([state.rule.base, state.rule.settings, state.rule.aims]);

/** @param {Search} search @param {string} status */
function end(search, status) {
  search.status = status;
  search.progress = null;
  redraw();
}

/** If any trial meets every aim, those that do not are dropped. @param {TrialReply[]} trials */
function bestOf(trials) {
  const best = trials.toSorted((one, other) => one.shortfall - other.shortfall).slice(0, MAX_SHOWN);
  const meeting = best.filter(({ shortfall }) => shortfall === 0);
  return meeting.length ? meeting : best;
}

/** @param {string[]} free */
async function startSearch(free) {
  /** @type {Search} */
  const search = { question: question(), status: "", progress: 0, best: [] };
  const body = { ...draftBody(), free };
  let last = { tried: 0, total: 1, max_changes: 99 };
  latest = search;
  while (last.tried !== last.total) {
    redraw();
    const { reply, error } = await call("workshop/search", {
      ...body,
      start: last.tried,
      max_changes: last.max_changes,
    });
    if (search.progress === null) return;
    if (search.question !== question()) return end(search, "Stopped, because the rule was changed.");
    if (!reply) return end(search, error ?? "");
    search.best = bestOf([...search.best, ...reply.best]);
    search.progress = reply.tried / reply.total;
    search.status = `Tried ${reply.tried} of ${reply.total}.`;
    last = reply;
  }
  if (search.best[0].shortfall)
    end(search, `None of the ${last.tried} tried meets every aim. These are the nearest.`);
  else end(search, "These meet every aim with the fewest changes.");
}

/** @param {TrialReply} trial */
function result({ text, settings, shortfall }) {
  const apply = () =>
    changeRule({ settings: { ...state.rule.settings, ...settings } }, { notice: `Applied ${text}.` });
  const nearness = shortfall ? `Misses by ${shortfall.toFixed(1)} points` : "Meets every aim";
  return h(
    "li",
    {},
    h("div", {}, text, h("small", {}, nearness)),
    button("Apply", apply, { "aria-label": `Apply ${text}` }),
  );
}

/** @param {SettingControl[]} controls */
export function searchPanel(controls) {
  const settings = controls.filter(
    ({ section }) => !["duration", "skills", "sneak", "climb", "vault"].includes(section),
  );
  const shown = latest?.question === question() ? latest : null;
  const start = () => startSearch(settings.map(({ key }) => key).filter((key) => mayMove.has(key)));
  const running = [
    button("Stop", () => shown && end(shown, "Stopped. These are the nearest so far.")),
    h("progress", { value: shown?.progress, "aria-label": "The search" }),
  ];
  const ticks = settings.map((each) =>
    tick(fullLabel(each), mayMove.has(each.key), (isOn) => {
      if (isOn) mayMove.add(each.key);
      else mayMove.delete(each.key);
      redraw();
    }),
  );
  return [
    h("div.row", {}, shown && shown.progress !== null ? running : button("Search", start)),
    h("p.news", { role: "status" }, shown?.status),
    h("ul.list", {}, shown?.best.map(result)),
    h("h3", {}, "These may move"),
    h("div.row", {}, ticks),
  ];
}
