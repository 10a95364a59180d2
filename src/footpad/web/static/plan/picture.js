// The heist as a path. Each stage is a row, with bands whose width is the chance of being there.
/** @import { Keys, ListName } from "./draft.js" */
/** @import { Band, PictureRow } from "../types.js" */
import { h } from "../core/dom.js";
import { passing } from "../core/screen.js";
import { button } from "../parts/controls.js";
import { draft, openStage, setStages, stagesOf } from "./draft.js";
import { stageEditor } from "./stage-editor.js";
import { newTry, tryForms } from "./tries.js";

/** @typedef {{ rows: PictureRow[], details: string[], at?: number, error?: string }} Picture */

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

/** @param {ListName} list @param {number} first The index of its first stage among all. @param {Picture} picture */
function rowsOf(list, first, { rows, details, at, error }) {
  return stagesOf(draft().tables, list).map((stage, index) => {
    const [id, place] = [`${list} ${index}`, first + index];
    const [row, isOpen] = [rows.at(place), Boolean(passing.folds[id])];
    const words = [
      at === place && h("span.here", {}, "\u25b6 They are here"),
      h("b", {}, `${list === "getaway" ? "G" : ""}${index + 1}. ${row?.title ?? roughTitle(stage)}`),
      h("small", {}, details[place]),
      row?.reached && h("small.flow", {}, [row.reached, ...row.exits].join("; ")),
    ];
    const bands = [
      row?.bands.map((band) => stripe(band, "band")),
      row?.here.map((band) => stripe(band, "stop")),
    ];
    const props = { "aria-expanded": String(isOpen), "aria-current": at === place && "step" };
    return h(
      "li",
      { key: id },
      h("div.bands", { "aria-hidden": "true" }, bands),
      button(words, () => openStage(isOpen ? undefined : id), props),
      isOpen && stageEditor(list, index, place, error),
    );
  });
}

/** @param {ListName} list */
function addTo(list) {
  const stages = stagesOf(draft().tables, list);
  setStages(list, [...stages, newTry("check")]);
  openStage(`${list} ${stages.length}`);
}

/** @param {Picture} picture */
export function heistPicture(picture) {
  const jobStages = stagesOf(draft().tables, "stage").length;
  return [
    h(
      "ol.path",
      { "aria-label": "The stages" },
      rowsOf("stage", 0, picture),
      rowsOf("getaway", jobStages, picture),
    ),
    picture.rows.length > 0 &&
      h("small.key", {}, h("i.stop"), "all quiet", h("i.stop.alarmed"), "the alarm is up"),
    h(
      "div.row",
      {},
      button("Add a stage", () => addTo("stage")),
      jobStages > 0 && button("Add to the getaway", () => addTo("getaway")),
    ),
  ];
}
