// Curves and bars as SVG: panels for the page, and a whole chart to save.
/** @import { Bar, Curve, Curves, Export, Panel } from "../types.js" */
import { h as svg, patch } from "../core/dom.js";

// A panel's size, and the margins around its plot.
const WIDTH = 300;
const HEIGHT = 190;
const LEFT = 42;
const RIGHT = 12;
const TOP = 26;
const BOTTOM = 36;
const ON_THE_PAGE = { ink: "var(--ink)", grid: "var(--rule)", out: "var(--good)", dead: "var(--grave)" };
const ON_PAPER = { ink: "#22272e", grid: "#dddddd", out: "#2f6690", dead: "#a4372a" };

/** @param {string} text @param {number} x @param {number} y */
const words = (text, x, y, more = {}) => svg("text", { x, y, ...more }, text);
/** @param {string} text @param {number} most */
const short = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}\u2026` : text);

/**
 * The outline of a curve. A refused blow has no share, and leaves a gap.
 * @param {(number | null)[]} shares @param {(index: number, share: number) => string} point
 */
function outline(shares, point) {
  let path = "";
  let isDrawing = false;
  for (const [index, share] of shares.entries()) {
    // The "h0" makes a lone point show as a dot.
    if (share !== null) path += `${isDrawing ? "L" : "M"}${point(index, share)}h0`;
    isDrawing = share !== null;
  }
  return path;
}

/** @param {string} title @param {Curve[]} lines @param {Curves} curves @param {typeof ON_PAPER} colors */
function curvePanel(title, [curve], { axis, values }, colors) {
  const first = values[0];
  const last = values[values.length - 1];
  /** @param {number} value */
  const x = (value) => LEFT + ((value - first) / (last - first)) * (WIDTH - LEFT - RIGHT);
  /** @param {number} share */
  const y = (share) => TOP + (1 - share / 100) * (HEIGHT - TOP - BOTTOM);
  /** @param {(number | null)[]} shares @param {string} stroke @param {string} dashes */
  const line = (shares, stroke, dashes) => {
    return svg("path", {
      d: outline(shares, (index, share) => `${x(values[index])} ${y(share)}`),
      fill: "none",
      stroke,
      "stroke-width": 2,
      "stroke-linecap": "round",
      "stroke-dasharray": dashes,
    });
  };
  const gridLines = [0, 50, 100].map((share) => [
    svg("path", { d: `M${LEFT} ${y(share)}H${WIDTH - RIGHT}`, stroke: colors.grid }),
    words(`${share}%`, LEFT - 5, y(share) + 4, { "text-anchor": "end" }),
  ]);
  const ticks = [...new Set([first, values[Math.floor(values.length / 2)], last])];
  const axisTitle = curve.knocked_out.includes(null) ? `${axis} (no line: refused)` : axis;
  return [
    words(short(title, 36), 0, 14, { "font-weight": "bold" }),
    gridLines,
    ticks.map((value) => words(String(value), x(value), y(0) + 15, { "text-anchor": "middle" })),
    words(axisTitle, (LEFT + WIDTH) / 2, HEIGHT - 5, { "text-anchor": "middle" }),
    line(curve.knocked_out, colors.out, "none"),
    curve.slain_or_dying.some(Boolean) && line(curve.slain_or_dying, colors.dead, "4 5"),
  ];
}

/** @param {(number | null)[]} shares */
const spoken = (shares) =>
  [shares[0], shares[shares.length - 1]]
    .map((share) => (share === null ? "refused" : `${Math.round(share)}%`))
    .join(" to ");

/** @param {Curves} curves */
export function curvePanels(curves) {
  return Object.entries(curves.panels).map(([title, lines]) => {
    const label = `${title}, by ${curves.axis}: knocked out ${spoken(lines[0].knocked_out)}, slain or dying ${spoken(lines[0].slain_or_dying)}`;
    const look = {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": label,
      fill: ON_THE_PAGE.ink,
      "font-size": 12,
    };
    return svg("svg", look, curvePanel(title, lines, curves, ON_THE_PAGE));
  });
}

const BAR_ROW = 44;

/** @param {Panel} panel */
function barPanel({ title, rows }) {
  /** @param {Bar} bar @param {number} top @param {object} look */
  const bar = ({ share, text }, top, look) => [
    svg("rect", { x: 0, y: top, width: share * (WIDTH - 60), height: 9, ...look }),
    words(text, share * (WIDTH - 60) + 4, top + 9, { "font-size": 10 }),
  ];
  /** @param {Bar[]} pair @param {number} index */
  const row = ([out, dead], index) => {
    const top = 32 + index * BAR_ROW;
    return [
      words(short(out.label, 42), 0, top),
      ...bar(out, top + 4, { fill: ON_PAPER.out }),
      ...bar(dead, top + 15, { fill: "none", stroke: ON_PAPER.dead, "stroke-dasharray": "3 2" }),
    ];
  };
  return [words(short(title, 36), 0, 14, { "font-weight": "bold" }), ...rows.flatMap(row)];
}

/** Break a text into lines that fit a width in pixels. @param {string} text @param {number} width */
function wrapped(text, width) {
  const letters = Math.floor(width / 6.4);
  return text.match(new RegExp(`\\S.{0,${letters}}(?=\\s|$)`, "g")) ?? [];
}

/** An SVG file of the curves, or else the bars, over the `footnotes` that let a reader check it. @param {Export} post @param {Panel[]} bars */
export function chartFile({ curves, footnotes }, bars) {
  const panels = curves
    ? Object.entries(curves.panels).map(([title, lines]) => curvePanel(title, lines, curves, ON_PAPER))
    : bars.map(barPanel);
  const height = curves ? HEIGHT + 10 : 30 + bars[0].rows.length * BAR_ROW;
  const across = Math.min(panels.length, 3);
  const width = Math.max(across, 2) * (WIDTH + 20) + 20;
  const bottom = 60 + Math.ceil(panels.length / across) * height;
  const lines = footnotes.flatMap((text) => wrapped(text, width));
  const placed = panels.map((parts, index) => {
    const left = 20 + (index % across) * (WIDTH + 20);
    const top = 55 + Math.floor(index / across) * height;
    return svg("g", { transform: `translate(${left} ${top})` }, parts);
  });
  const whole = {
    width,
    height: bottom + 15 * lines.length + 15,
    fill: ON_PAPER.ink,
    "font-family": "sans-serif",
    "font-size": 12,
  };
  const chart = svg(
    "svg",
    whole,
    svg("rect", { width: "100%", height: "100%", fill: "white" }),
    words("What one blow does under your rule", 20, 24, { "font-size": 16, "font-weight": "bold" }),
    words("Solid: knocked out. Dashed: slain or dying.", 20, 42),
    placed,
    lines.map((text, i) => words(text, 20, bottom + 10 + 15 * i, { "font-size": 11 })),
  );
  const holder = document.createDocumentFragment();
  patch(holder, [chart]);
  return new XMLSerializer().serializeToString(holder);
}
