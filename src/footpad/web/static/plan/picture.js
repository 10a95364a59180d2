// The heist as a path. Each stage is a row, with bands whose width is the chance of being there.
/** @import { Keys } from "./draft.js" */
/** @import { Band, PictureRow } from "../types.js" */
import { h } from "../core/dom.js";
import { button } from "../parts/controls.js";
import { everyStage, openStage, openStageId, stagesOf } from "./draft.js";
import { tryForms } from "./tries.js";

/**
 * @typedef {object} Picture
 * @property {Keys} data The plan.
 * @property {Record<string, PictureRow>} rows By the id of each stage. One that is new has none yet.
 * @property {string} [currentId] The stage that the party is at.
 * @property {(stageId: string) => unknown} opened What a stage shows under its details.
 */

/** A band is never thinner than a line. @param {Band} band @param {string} kind */
function stripe({ top, bottom, width, is_alarmed: isAlarmed }, kind) {
  const edge = (/** @type {number} */ left, extra = 0) => `calc(${left * 100}% + ${extra}px)`;
  const corners = [
    `${edge(top)} 0`,
    `${edge(top + width, 1)} 0`,
    `${edge(bottom + width, 1)} 100%`,
    `${edge(bottom)} 100%`,
  ];
  return h(`div.${kind}`, { class: isAlarmed && "alarmed", style: { clipPath: `polygon(${corners})` } });
}

/** What to call a stage while the plan cannot be read. @param {Keys} stage */
const roughTitle = (stage) =>
  stage.name ?? tryForms().find(({ name }) => name === stage.action)?.label ?? "Several things at once";

/** @param {PictureRow} row */
const details = (row) =>
  [row.title, ...row.details, [row.reached, ...row.exits].join("; ")].map((text) => h("small", {}, text));

/** @param {Picture} picture @param {Keys} stage @param {string} number */
function stageRow({ rows, currentId, opened }, stage, number) {
  const row = rows[stage.id];
  const isOpen = stage.id === openStageId;
  const isCurrent = stage.id === currentId;
  const title = [
    h(
      "span",
      {},
      isCurrent && h("span.here", {}, "\u25b6 They are here"),
      `${number}. ${row?.name ?? roughTitle(stage)}`,
    ),
    h("b", {}, row?.chance),
  ];
  const bands = [
    row?.bands.map((band) => stripe(band, "band")),
    row?.here.map((band) => stripe(band, "stop")),
  ];
  return h(
    "li",
    { key: stage.id, id: `stage ${stage.id}` },
    h("div.bands", { "aria-hidden": "true" }, bands),
    button(title, () => openStage(isOpen ? "" : stage.id), {
      "aria-expanded": String(isOpen),
      "aria-current": isCurrent && "step",
    }),
    isOpen && h("div.opened.stack", {}, h("div", {}, row && details(row)), opened(stage.id)),
  );
}

/** @param {Picture} picture */
export function heistPicture(picture) {
  const jobStages = stagesOf(picture.data, "stage").length;
  const items = everyStage(picture.data).map((stage, index) => {
    const number = index < jobStages ? String(index + 1) : `G${index - jobStages + 1}`;
    return stageRow(picture, stage, number);
  });
  const key = [h("i.stop"), "all quiet", h("i.stop.alarmed"), "the alarm is up"];
  return [h("ol.path", { "aria-label": "The stages" }, items), h("small.key", {}, key)];
}
