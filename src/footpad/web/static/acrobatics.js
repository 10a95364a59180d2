// The view for feats and thief skills.
import { Card } from "./card.js";
import { $, $$ } from "./dom.js";
import { markOf, menus } from "./menus.js";
import { Ruling } from "./ruling.js";
import { bind, fill, get, values } from "./state.js";

const [root, form] = [$("#acrobatics"), $("#acrobatics .inputs")];
const ruling = new Ruling(root, "who_allow");
const who = new Card($("[data-role=who]"), ruling, [
  "modifier",
  "rod",
  "weight",
  "lost_initiative",
  "attacking",
  "armed",
  "who_allow",
]);

bind(form, (name, value) => ({
  ...(["feat", "skill", "kind"].includes(name)
    ? { ...ruling.dice.none(), who_allow: "" }
    : ruling.dice.unlessUnfinished()),
  ...(name === "rules" ? markOf(name, value) : {}),
}));

export const rulesKey = "rules";

export function show() {
  fill(form);
  const feat = $("[name=feat]:checked", form)?.value ?? "jump";
  for (const part of $$("[data-only]", form)) part.hidden = !part.dataset.only.split(" ").includes(feat);
  const { skill, ...scene } = values($(".scene", form));
  const question = { ...scene, who: who.text, changes: { who: who.changes } };
  if (feat === "check") question.skill = menus.skills[skill] ?? "";
  if (feat === "fall") question.feet ??= "";
  const how = {
    chart: feat === "skills" ? Number(get("skill")) : 0,
    takesDice: !["tumble", "skills"].includes(feat),
  };
  return Promise.all([ruling.show(feat, question, how), who.show()]);
}
