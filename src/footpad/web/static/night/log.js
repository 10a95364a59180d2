// The night's log, the latest entry first.
/** @import { LoggedRuling, NightReply, ShownEntry } from "../types.js" */
import { h } from "../core/dom.js";
import { button, copyButton, fold } from "../parts/controls.js";
import { lines } from "../parts/sheet.js";
import { startCorrecting } from "../rulings/correcting.js";
import { give } from "./night.js";

/** @param {ShownEntry} entry */
function heading({ outcome, round, title, took }) {
  const facts = [`Round ${round}.`, title, took && `It took ${took}.`].filter(Boolean);
  return h("div", {}, h("b", {}, outcome), h("small", {}, facts.join(" ")));
}

/** @param {ShownEntry} entry @param {LoggedRuling} ruling */
function rulingItem(entry, ruling) {
  const { cause: id, outcome } = entry;
  const buttons = [
    ruling.question &&
      button("Correct", () => startCorrecting(id, ruling), { "aria-label": `Correct: ${outcome}` }),
    copyButton("Copy", ruling.verdict.text, id),
    entry.took && button("No time", () => give({ type: "TakeNoTime", ruling_id: id })),
    button("Remove", () => give({ type: "RemoveRuling", ruling_id: id }), {
      "aria-label": `Remove: ${outcome}`,
    }),
  ];
  return [heading(entry), h("div.row", {}, buttons)];
}

/** @param {ShownEntry} entry */
function otherItem(entry) {
  const undo = button("Undo back to here", () => give({ type: "Undo", back_to: entry.cause }));
  const content = () => [lines(entry.lines), h("div.row", {}, undo)];
  return fold(`entry ${entry.cause} ${entry.title} ${entry.outcome}`, heading(entry), content);
}

/** @param {NightReply} now */
export function nightLog(now) {
  const items = now.log.map((entry) =>
    h("li.wrapping", {}, entry.ruling ? rulingItem(entry, entry.ruling) : otherItem(entry)),
  );
  return h("ol.list.log", { "aria-label": "The log" }, items);
}
