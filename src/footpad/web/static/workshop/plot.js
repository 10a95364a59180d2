// Curves and bars as SVG: panels for the page, and a whole chart to save.
/** @import { Bar, Curve, Curves, Export, Panel } from "../types.js" */
import { h as svg, patch } from "../core/dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 190, 42, 12, 26, 36];
const ON_THE_PAGE = { ink: "var(--ink)", grid: "var(--rule)", out: "var(--good)", dead: "var(--grave)" };
const ON_PAPER = { ink: "#22272e", grid: "#dddddd", out: "#2f6690", dead: "#a4372a" };

/** @param {string} text @param {number} x @param {number} y */
const words = (text, x, y, more = {}) => svg("text", { x, y, ...more }, text);
/** @param {string} text @param {number} most */
const short = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}\u2026` : text);

/** @param {string} title @param {Curve[]} lines @param {Curves} curves @param {typeof ON_PAPER} colors */
function curvePanel(title, [curve], { axis, values }, colors) {
  const [first, last] = [values[0], values[values.length - 1]];
  const x = (/** @type {number} */ value) =>
    LEFT + ((value - first) / (last - first)) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ share) => TOP + (1 - share / 100) * (HEIGHT - TOP - BOTTOM);
  /** @param {(number | null)[]} shares @param {string} stroke @param {string} dashes */
  const line = (shares, stroke, dashes) => {
    // A refused blow has no share, and leaves a gap.
    const steps = shares.map((share, i) =>
      share === null ? "" : `${(shares[i - 1] ?? null) === null ? "M" : "L"}${x(values[i])} ${y(share)}h0`,
    );
    return svg("path", {
      d: steps.join(""),
      fill: "none",
      stroke,
      "stroke-width": 2,
      "stroke-linecap": "round",
      "stroke-dasharray": dashes,
    });
  };
  const marks = [...new Set([first, values[Math.floor(values.length / 2)], last])];
  return [
    words(short(title, 36), 0, 14, { "font-weight": "bold" }),
    ...[0, 50, 100].flatMap((share) => [
      svg("path", { d: `M${LEFT} ${y(share)}H${WIDTH - RIGHT}`, stroke: colors.grid }),
      words(`${share}%`, LEFT - 5, y(share) + 4, { "text-anchor": "end" }),
    ]),
    ...marks.map((value) => words(String(value), x(value), y(0) + 15, { "text-anchor": "middle" })),
    words(
      curve.knocked_out.includes(null) ? `${axis} (no line: refused)` : axis,
      (LEFT + WIDTH) / 2,
      HEIGHT - 5,
      { "text-anchor": "middle" },
    ),
    line(curve.knocked_out, colors.out, "none"),
    ...(curve.slain_or_dying.some(Boolean) ? [line(curve.slain_or_dying, colors.dead, "4 5")] : []),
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

/** An SVG file of the curves, or else the bars, over the `footnotes` that let a reader check it. @param {Export} post @param {Panel[]} bars */
export function chartFile({ curves, footnotes }, bars) {
  const panels = curves
    ? Object.entries(curves.panels).map(([title, lines]) => curvePanel(title, lines, curves, ON_PAPER))
    : bars.map(barPanel);
  const height = curves ? HEIGHT + 10 : 30 + bars[0].rows.length * BAR_ROW;
  const across = Math.min(panels.length, 3);
  const width = Math.max(across, 2) * (WIDTH + 20) + 20;
  const bottom = 60 + Math.ceil(panels.length / across) * height;
  const lines = footnotes.flatMap(
    (text) => text.match(new RegExp(`\\S.{0,${Math.floor(width / 6.4)}}(?=\\s|$)`, "g")) ?? [],
  );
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
    panels.map((parts, i) =>
      svg(
        "g",
        {
          transform: `translate(${20 + (i % across) * (WIDTH + 20)} ${55 + Math.floor(i / across) * height})`,
        },
        parts,
      ),
    ),
    lines.map((text, i) => words(text, 20, bottom + 10 + 15 * i, { "font-size": 11 })),
  );
  const holder = document.createDocumentFragment();
  patch(holder, [chart]);
  return new XMLSerializer().serializeToString(holder);
}
