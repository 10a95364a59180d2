// The evening's log, and the sleepers beside the verdict.
import { $, $$, button, copies, el, refill, setText } from "./dom.js";
import { add, counted, evening } from "./evening.js";

const [log, strip] = [$("#log"), $("#sleepers")];

/** @param {boolean} isKept Whether the browser stored the last change. */
function show(isKept) {
  const now = evening();
  /** @param {import("./evening.js").Entry} entry */
  const left = (entry) =>
    now.roundsLeft(entry) ? `${counted(now.roundsLeft(entry), entry.sleeper?.unit ?? "")} left` : "awake";

  const sleepers = now.asleep().map((entry) => {
    const [name, wake] = [entry.sleeper?.name, () => add({ type: "woke", ruling: entry.id })];
    const said = el("div", {}, el("b", {}, name), `: ${left(entry)}`);
    return el("li", {}, said, button("Wake", wake, { className: "quiet", ariaLabel: `Wake ${name}` }));
  });
  const entries = now.shown().map((entry) => {
    const { id, headline, subtitle, text, sleeper } = entry;
    const remove = () => add({ type: "removed", ruling: id });
    const state = sleeper && el("strong", {}, `${sleeper.name}: ${left(entry)}`);
    return el(
      "li",
      {},
      el("div", {}, headline, el("small", {}, subtitle), state),
      copies(button("Copy", null, { className: "quiet" }), () => text),
      button("Remove", remove, { className: "quiet", ariaLabel: `Remove: ${headline}` }),
    );
  });
  refill($("ul", strip), sleepers);
  const empty = el("li", {}, el("small", {}, "Rulings appear here as you roll them."));
  refill($("ol", log), entries.length ? entries.toReversed() : empty);

  for (const clock of $$("[data-unit]", strip)) {
    const { unit } = clock.dataset;
    const wasInUse = clock.contains(document.activeElement);
    clock.hidden = !now.asleep(unit).length;
    if (wasInUse && clock.hidden) strip.focus({ preventScroll: true });
    setText($("b", clock), `${unit[0].toUpperCase()}${unit.slice(1)} ${now.rounds[unit] + 1}`);
  }
  // Undo is offered beside what was changed.
  for (const where of [log, strip]) {
    const last = now.last?.isOfTheLog === (where === log) ? now.last : null;
    setText($("[role=status]", where), last?.said ?? "");
    $(".undo", where).hidden = !last;
    $(".undo", where).onclick = () => last && add({ type: "undone", event: last.id });
  }
  $("#clear-log").hidden = !entries.length;
  $("#forgetful").hidden = isKept;
}

for (const clock of $$("[data-unit]", strip)) {
  const [{ unit }, [next, skip]] = [clock.dataset, $$("button", clock)];
  next.onclick = () => add({ type: "passed", unit, count: 1 });
  skip.onclick = () => {
    const now = evening();
    const left = now.asleep(unit).map(now.roundsLeft);
    if (left.length) add({ type: "passed", unit, count: Math.min(...left) });
  };
}
$("#clear-log").onclick = () => add({ type: "cleared" });
addEventListener("evening", (event) => show(/** @type {CustomEvent} */ (event).detail.isKept));
show(true);
