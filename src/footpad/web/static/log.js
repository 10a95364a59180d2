// The evening's rulings, and who is still out. It stays in this browser.
import { $, button, copy, el, kept, setText } from "./dom.js";

const MOST_ENTRIES = 200;
let entries = kept.get("footpad-log", []);

function entryItem({ headline, subtitle, text, sleeper }) {
  const rounds = sleeper?.rounds;
  const state = rounds ? `${rounds} ${rounds === 1 ? "round" : "rounds"} left` : "awake";
  return el(
    "li",
    {},
    el("div", {}, headline, el("small", {}, subtitle), sleeper && el("strong", {}, state)),
    button("Copy", () => copy(text), { className: "quiet", ariaLabel: `Copy: ${headline}` }),
  );
}

function update(next, woken = []) {
  entries = next.slice(0, MOST_ENTRIES);
  kept.set("footpad-log", entries);
  setText($("#woken"), woken.map((name) => `${name} wakes.`).join(" "));
  $("#clear-log").hidden = !entries.length;
  const none = el("li", {}, el("small", {}, "Rulings appear here as you roll them."));
  $("#log ol").replaceChildren(...(entries.length ? entries.map(entryItem) : [none]));
}

export function record({ sheet: { headline, subtitle }, text, sleeper }) {
  update([{ headline, subtitle, text, sleeper }, ...entries]);
}

$("#next-round").onclick = () => {
  const asleep = entries.map((entry) => entry.sleeper).filter((sleeper) => sleeper?.rounds);
  for (const sleeper of asleep) sleeper.rounds -= 1;
  update(entries, asleep.filter((sleeper) => !sleeper.rounds).map((sleeper) => sleeper.name));
};
$("#clear-log").onclick = () => confirm("Clear the evening's log?") && update([]);
update(entries);
