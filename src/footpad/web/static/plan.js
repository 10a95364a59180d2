// The whole job: rulings that were added to it, and its chance in each armor. It is in the address.
import { latestOnly } from "./api.js";
import { $, button, copies, el, refill, setText } from "./dom.js";
import { block, items, notes } from "./sheet.js";
import { getJson, set } from "./state.js";

const root = $("#plan");
const call = latestOnly();
const earlier = []; // For Undo: each stage that was removed, with its place.
let text = "";

const stages = () => getJson("plan", []);
const setStages = (list) => set({ plan: list.length ? JSON.stringify(list) : "" });

/** The button that adds a ruling, and says whether it is there. */
export function addStage(stage) {
  const places = stages().flatMap((each, index) =>
    JSON.stringify(each) === JSON.stringify(stage) ? [index + 1] : [],
  );
  const add = button("Add to plan", () => setStages([...stages(), stage]), { className: "small" });
  return el(
    "div",
    { className: "row" },
    add,
    places.length && el("small", {}, `In the plan as stage ${places.join(" and ")}.`),
  );
}

function remove(index) {
  earlier.push([index, stages()[index]]);
  setStages(stages().toSpliced(index, 1));
}

function moveUp(index) {
  const list = stages();
  setStages(list.toSpliced(index - 1, 2, list[index], list[index - 1]));
}

$(".undo", root).onclick = () => {
  const [index, stage] = earlier.pop();
  setStages(stages().toSpliced(index, 0, stage));
  $("h2", root).focus();
};
copies($(".copy", root), () => text);

function item([number, words, chance, soFar], index) {
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("b", {}, `${number}. ${words}`),
      el("small", {}, chance && `${chance}; so far ${soFar}`),
    ),
    index > 0 &&
      button("Up", () => moveUp(index), { className: "quiet", ariaLabel: `Move up stage ${number}` }),
    button("Remove", () => remove(index), { className: "quiet", ariaLabel: `Remove stage ${number}` }),
  );
}

export async function show() {
  const list = stages();
  const empty = {
    error: 'Press "Add to plan" under any ruling. This view then gives the chance that all of them succeed.',
  };
  $(".undo", root).hidden = !earlier.length;
  $("ol", root).inert = true; // Its buttons go by place, and the places may have changed.
  /** @type {import("./types.js").Reply | null} */
  const reply = list.length ? await call("plan", { stages: list }) : empty;
  if (!reply || JSON.stringify(list) !== JSON.stringify(stages())) return;
  const { sheet, error } = reply;
  text = reply.text;
  $(".copy", root).hidden = Boolean(error);
  $(".answer", root).className = `answer ${sheet?.tone ?? (list.length ? "grave" : "plain")}`;
  setText($("h2", root), sheet?.headline ?? (list.length ? "No odds yet" : "The plan is empty."));
  setText($(".subtitle", root), sheet?.subtitle ?? error);
  $(".answer ul", root).replaceChildren(
    ...items([
      ...(sheet?.readings ?? []),
      ...(reply.refusals ?? []).map((each) => each.text),
      ...(sheet?.what_ifs ?? []).map((each) => `What if: ${each}`),
    ]),
  );
  const rows =
    sheet?.sections.at(-1).table.rows ??
    list.map((stage, index) => [index + 1, `${stage?.action}: ${stage?.victim ?? stage?.who}`]);
  $("ol", root).inert = false;
  refill($("ol", root), rows.map(item));
  const assumed = (sheet?.assumptions ?? []).map((each) => each.text);
  refill(
    $(".working", root),
    reply.charts?.map((section) => block(section)),
    notes(sheet?.warnings ?? []),
    assumed.length && [el("h3", {}, "Assumed"), notes(assumed)],
  );
}
