// Lay out what the server has worded: lines, bars, tables and notes.
import { $, button, el, refill } from "./dom.js";

function stripe({ share, tone }) {
  const bar = el("div", { className: `bar ${tone}` });
  bar.style.width = share ? `max(2px, ${share * 100}%)` : "0";
  return bar;
}

const rowHead = (text) => el("th", { scope: "row" }, text);

/** A bar with a piece of a stat line is a button, if there is something to `use` that. */
function bars(list, use) {
  const cells = (bar) => [
    rowHead(bar.piece && use ? button(bar.label, () => use(bar.piece), { className: "link" }) : bar.label),
    el("td", { className: "figure" }, bar.text),
    el("td", {}, stripe(bar)),
    bar.detail && el("td", { className: "aside" }, bar.detail),
  ];
  return el(
    "table",
    { className: "bars" },
    el(
      "tbody",
      {},
      list.map((bar) => el("tr", {}, cells(bar))),
    ),
  );
}

/** Rows of two bars each: knocked out, and slain. */
export function pairedBars(rows) {
  const heads = ["", "Knocked out", "Slain, dying"].map((text) => el("th", { scope: "col" }, text));
  const cell = (bar) => el("td", {}, bar.text, stripe(bar));
  // A refusal has its reason in place of the bars.
  const cells = (pair) =>
    pair[0].detail ? el("td", { colSpan: 2 }, `Refused. ${pair[0].detail}`) : pair.map(cell);
  return el(
    "table",
    { className: "paired" },
    el("thead", {}, el("tr", {}, heads)),
    el(
      "tbody",
      {},
      rows.map((pair) => el("tr", {}, rowHead(pair[0].label), cells(pair))),
    ),
  );
}

function line({ label, text, detail, cases }) {
  const more = [detail && el("small", {}, detail), ...cases.map((each) => el("div", {}, each))];
  return el("li", {}, el("b", {}, label), el("div", {}, text, more));
}

function table({ headers, rows }) {
  const row = (tag) => (cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el(tag, {}, cell)),
    );
  const parts = [el("thead", {}, row("th")(headers)), el("tbody", {}, rows.map(row("td")))];
  return el("table", { className: headers.length > 5 ? "grid crowded" : "grid" }, parts);
}

export const items = (texts) => texts.map((text) => el("li", {}, text));
export const notes = (texts) => el("ul", { className: "notes" }, items(texts));

export function body(section, use) {
  return [
    section.lines.length && el("ul", { className: "lines" }, section.lines.map(line)),
    section.bars.length && bars(section.bars, use),
    section.table && table(section.table),
    section.notes.length && notes(section.notes),
  ].filter(Boolean);
}

/** While there is a sheet here, it is all that the page prints. */
export function toPaper(sheet) {
  const top = sheet && [el("h2", {}, sheet.headline), el("p", {}, sheet.subtitle), notes(sheet.readings)];
  refill(
    $("#paper"),
    top,
    sheet?.sections.map((section) => block(section)),
  );
}

export const block = (section, use) =>
  el("div", {}, section.title && el("h3", {}, section.title), body(section, use));
