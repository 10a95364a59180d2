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

/** The search under way, or the last one. @type {{ question: string, status: string, progress: number | null, best: TrialReply[] } | null} */
let latest = null;

const question = () => JSON.stringify([state.rule.base, state.rule.settings, state.rule.aims]);

/** @param {string} status */
function end(status) {
  if (latest) latest = { ...latest, status, progress: null };
  redraw();
}

/** @param {string[]} free */
async function search(free) {
  const mine = (latest = {
    question: question(),
    status: "",
    progress: 0,
    best: /** @type {TrialReply[]} */ ([]),
  });
  const body = { ...draftBody(), free };
  let last = { tried: 0, total: 1, max_changes: 99 };
  while (last.tried !== last.total) {
    redraw();
    const { reply, error } = await call("workshop/search", {
      ...body,
      start: last.tried,
      max_changes: last.max_changes,
    });
    if (latest !== mine || mine.question !== question()) return;
    if (!reply) return end(error ?? "");
    const best = [...mine.best, ...reply.best]
      .toSorted((a, b) => a.shortfall - b.shortfall)
      .slice(0, MAX_SHOWN);
    mine.best = best.filter((each) => !each.shortfall || best[0].shortfall);
    [mine.progress, mine.status, last] = [
      reply.tried / reply.total,
      `Tried ${reply.tried} of ${reply.total}.`,
      reply,
    ];
  }
  end(
    mine.best[0].shortfall
      ? `None of the ${last.tried} tried meets every aim. These are the nearest.`
      : "These meet every aim with the fewest changes.",
  );
}

/** @param {TrialReply} trial */
function result({ text, settings, shortfall }) {
  const apply = () =>
    changeRule({ settings: { ...state.rule.settings, ...settings } }, { said: `Applied ${text}.` });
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
  const start = () => search(settings.map(({ key }) => key).filter((key) => mayMove.has(key)));
  const running = [
    button("Stop", () => end("Stopped. These are the nearest so far.")),
    h("progress", { value: shown?.progress, "aria-label": "The search" }),
  ];
  const ticks = settings.map((each) =>
    tick(fullLabel(each), mayMove.has(each.key), (isOn) => [
      mayMove[isOn ? "add" : "delete"](each.key),
      redraw(),
    ]),
  );
  return [
    h(
      "div.row",
      {},
      shown && shown.progress !== null ? running : button("Search", start, { class: "primary" }),
    ),
    h("p.news", { role: "status" }, shown?.status),
    h("ul.list", {}, shown?.best.map(result)),
    h("h3", {}, "These may move"),
    h("div.row", {}, ticks),
  ];
}
