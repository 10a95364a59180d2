// The evening's log, and the sleepers beside the verdict.
import { $, $$, button, copies, el, refill, setText } from "./dom.js";
import { change, entries, isAsleep, lastChange, rounds, undo, unitOf } from "./evening.js";

const [log, strip] = [$("#log"), $("#sleepers")];
const counted = (number, unit) => `${number} ${unit}${number === 1 ? "" : "s"}`;
let changedIn = strip; // Undo is offered beside what was changed.

function unusedName(name, list) {
  const taken = list.filter(isAsleep).map((entry) => entry.sleeper.name);
  let number = 1;
  while (taken.includes(number === 1 ? name : `${name} (${number})`)) number += 1;
  return number === 1 ? name : `${name} (${number})`;
}

/** One throw of the dice is one entry, however often it is corrected. */
export function record(id, { sheet: { headline, subtitle }, text, sleeper, allowed }) {
  change((list) => {
    const place = list.findIndex((entry) => entry.id === id);
    const [old] = place < 0 ? [] : list.splice(place, 1);
    if (!old && !allowed) return "";
    const passed = old?.sleeper ? old.sleeper.lasts - old.sleeper.rounds : 0;
    const asleep = sleeper && {
      ...sleeper,
      name: unusedName(sleeper.name, list),
      lasts: sleeper.rounds,
      rounds: Math.max(sleeper.rounds - passed, 0),
    };
    list.splice(Math.max(place, 0), 0, { id, headline, subtitle, text, sleeper: asleep });
    changedIn = strip;
    return old && old.headline !== headline
      ? `Ruled again with the same dice. The log said: ${old.headline}`
      : "";
  });
}

function act(where, edit) {
  changedIn = where;
  change(edit);
}

const asleepIn = (list, unit) =>
  list
    .filter(isAsleep)
    .map((entry) => entry.sleeper)
    .filter((each) => unitOf(each) === unit);

/** Combat rounds are shorter than a minute, so the two kinds are counted apart. */
function pass(unit, count) {
  act(strip, (list, passed) => {
    const sleepers = asleepIn(list, unit);
    const by = count ?? Math.min(...sleepers.map((each) => each.rounds));
    if (!Number.isFinite(by)) return "";
    for (const each of sleepers) each.rounds = Math.max(each.rounds - by, 0);
    passed[unit] += by;
    const woken = sleepers.filter((each) => !each.rounds).map((each) => ` ${each.name} woke.`);
    return `${counted(by, unit)} passed.${woken.join("")}`;
  });
}

function wake(id) {
  act(strip, (list) => {
    const sleeper = list.find((entry) => entry.id === id)?.sleeper;
    if (sleeper) sleeper.rounds = 0;
    return sleeper && `${sleeper.name} was woken.`;
  });
}

function remove(id) {
  act(log, (list) => {
    const place = list.findIndex((entry) => entry.id === id);
    return place >= 0 && `Removed: ${list.splice(place, 1)[0].headline}`;
  });
}

function sleeperItem({ id, sleeper }) {
  const left = `${counted(sleeper.rounds, unitOf(sleeper))} left`;
  const control = button("Wake", () => wake(id), { className: "quiet", ariaLabel: `Wake ${sleeper.name}` });
  return el("li", {}, el("div", {}, el("b", {}, sleeper.name), `: ${left}`), control);
}

function entryItem({ id, headline, subtitle, text, sleeper }) {
  const state =
    sleeper &&
    `${sleeper.name}: ${sleeper.rounds ? `${counted(sleeper.rounds, unitOf(sleeper))} left` : "awake"}`;
  return el(
    "li",
    {},
    el("div", {}, headline, el("small", {}, subtitle), state && el("strong", {}, state)),
    copies(button("Copy", null, { className: "quiet" }), () => text),
    button("Remove", () => remove(id), { className: "quiet", ariaLabel: `Remove: ${headline}` }),
  );
}

function show({ detail: { isKept } }) {
  const [list, last] = [entries(), lastChange()];
  for (const clock of $$("[data-unit]", strip)) {
    const { unit } = clock.dataset;
    const wasInUse = clock.contains(document.activeElement);
    clock.hidden = !asleepIn(list, unit).length;
    if (wasInUse && clock.hidden) strip.focus({ preventScroll: true });
    setText($("b", clock), `${unit[0].toUpperCase()}${unit.slice(1)} ${rounds()[unit] + 1}`);
  }
  refill($("ul", strip), list.filter(isAsleep).toReversed().map(sleeperItem));
  refill(
    $("ol", log),
    list.length
      ? list.map(entryItem)
      : el("li", {}, el("small", {}, "Rulings appear here as you roll them.")),
  );
  for (const where of [log, strip]) {
    const isHere = last && where === changedIn;
    setText($("[role=status]", where), isHere ? last.said : "");
    $(".undo", where).hidden = !isHere;
  }
  $("#clear-log").hidden = !list.length;
  $("#forgetful").hidden = isKept;
}

for (const clock of $$("[data-unit]", strip)) {
  const [next, skip] = $$("button", clock);
  next.onclick = () => pass(clock.dataset.unit, 1);
  skip.onclick = () => pass(clock.dataset.unit, null);
}
for (const where of [log, strip]) $(".undo", where).onclick = undo;
$("#clear-log").onclick = () =>
  act(log, (list, passed) => {
    list.length = 0;
    for (const unit of Object.keys(passed)) passed[unit] = 0;
    return "The log was cleared.";
  });
addEventListener("evening", show);
show({ detail: { isKept: true } });
