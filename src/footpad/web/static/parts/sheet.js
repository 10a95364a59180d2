// Laying out what Python has worded: lines, bars, tables and notes.
/** @import { Bar, Section, TextTable } from "../types.js" */
import { h } from "../core/dom.js";
import { button, notes } from "./controls.js";

/** @typedef {(bar: Bar, index: number) => unknown} UseBar */

/** @param {Bar} bar */
const stripe = ({ share, tone }) =>
  h("div.bar", { class: tone, style: { width: share ? `max(2px, ${share * 100}%)` : "0" } });

/** Each label is a button, if there is something to `use` its bar. @param {Bar[]} list @param {UseBar} [use] */
export function bars(list, use) {
  const rows = list.map((bar, index) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        use ? button(bar.label, () => use(bar, index), { class: "link" }) : bar.label,
      ),
      h("td.figure", {}, bar.text),
      h("td", {}, stripe(bar), bar.detail && h("small", {}, bar.detail)),
    ),
  );
  return h("table.bars", {}, h("tbody", {}, rows));
}

/** Rows of two bars each: knocked out, and slain. A refusal has its reason instead. @param {import("../types.js").Panel} panel */
export function pairedBars({ title, rows }) {
  const heads = [title, "Knocked out", "Slain, dying"].map((text) => h("th", { scope: "col" }, text));
  const body = rows.map((pair) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, pair[0].label),
      pair[0].detail
        ? h("td", { colspan: 2 }, `Refused. ${pair[0].detail}`)
        : pair.map((bar) => h("td", {}, bar.text, stripe(bar))),
    ),
  );
  return h("table.paired", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body));
}

/** A row for each victim, with each rule's chance to knock out and to slay. @param {string[]} rules @param {Bar[][][]} rows */
export function rivalBars(rules, rows) {
  /** @param {Bar[]} pair */
  function cell([out, slain]) {
    if (out.detail) return h("td", {}, "Refused", h("small", {}, out.detail));
    return h(
      "td",
      {},
      `${out.text} out`,
      slain.share > 0 && `, ${slain.text} slain`,
      h("div.joined", {}, stripe(out), stripe(slain)),
    );
  }
  const heads = ["Victim", ...rules].map((text) => h("th", { scope: "col" }, text));
  const body = rows.map((pairs) =>
    h("tr", {}, h("th", { scope: "row" }, pairs[0][0].label), pairs.map(cell)),
  );
  return h("table.paired.rivals", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body));
}

/** @param {{ label: string, text: string, detail?: string, cases?: string[] }[]} list */
export function lines(list) {
  const items = list.map(({ label, text, detail, cases = [] }) =>
    h(
      "li",
      {},
      h("b", {}, label),
      h(
        "div",
        {},
        text,
        detail && h("small", {}, detail),
        cases.map((each) => h("div", {}, each)),
      ),
    ),
  );
  return list.length > 0 && h("ul.lines", {}, items);
}

/** @param {TextTable} table */
function grid({ headers, rows }) {
  const head = h(
    "tr",
    {},
    headers.map((text) => h(text ? "th" : "td", {}, text)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((text) => h("td", {}, text)),
    ),
  );
  return h(
    "table.grid",
    { class: headers.length > 5 && "crowded" },
    h("thead", {}, head),
    h("tbody", {}, body),
  );
}

/** @param {Section} section @param {UseBar} [use] */
export const sectionBody = (section, use) => [
  lines(section.lines),
  section.bars.length > 0 && bars(section.bars, use),
  section.table && grid(section.table),
  notes(section.notes),
];

/** @param {Section} section */
export const block = (section) =>
  h("div.block", {}, section.title && h("h3", {}, section.title), sectionBody(section));
