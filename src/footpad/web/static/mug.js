// The view for a mugging or a backstab.
import { Card } from "./card.js";
import { $, $$ } from "./dom.js";
import { markOf } from "./menus.js";
import { Ruling } from "./ruling.js";
import { bind, blank, fill, get, values } from "./state.js";

const [root, form] = [$("#mug"), $("#mug .inputs")];
const ruling = new Ruling(root, "allow");
const thief = new Card($("[data-role=thief]"), ruling, ["weapon", "to_hit", "sneak", "allow"]);
const victim = new Card($("[data-role=victim]"), ruling, [
  "aware",
  "helpless",
  "in_reach",
  "out_of_reach",
  "to_hit",
  "save_bonus",
  "allow",
]);

const CLEARS = {
  aware: ["helpless"],
  helpless: ["aware"],
  in_reach: ["out_of_reach"],
  out_of_reach: ["in_reach"],
  blow: ["weapon", "allow"],
};
bind(form, (name, value) => ({
  ...(name === "blow" ? ruling.dice.none() : ruling.dice.unlessUnfinished()),
  ...(name === "rules" ? markOf(name, value) : {}),
  ...blank(CLEARS[name] ?? []),
}));

export const rulesKey = "rules";

export function show() {
  fill(form);
  const blow = get("blow") === "backstab" ? "backstab" : "mug";
  for (const part of $$("[data-only]", form)) part.hidden = part.dataset.only !== blow;
  const creatures = {
    thief: thief.text,
    victim: victim.text,
    changes: { thief: thief.changes, victim: victim.changes },
  };
  return Promise.all([
    ruling.show(blow, { ...values($(".scene", form)), ...creatures }),
    thief.show(),
    victim.show(),
  ]);
}
