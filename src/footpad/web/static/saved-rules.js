// The saved rules, in the Workshop.
import { Documents, offer } from "./documents.js";
import { $ } from "./dom.js";
import { draft, setUndoably } from "./draft.js";
import { markOf, menus } from "./menus.js";
import { amend } from "./ruling.js";
import { blank, get } from "./state.js";

/** @param {string} key @param {string} name */
const using = (key, name) => ({ [key]: name, ...markOf(key, name) });

/** @param {string} name */
const opened = (name) => ({ ...using("base", name), ...blank(["settings", "aims"]) });

const documents = new Documents($("#saved-rules"), {
  noun: "rule",
  draft,
  open: (name) => setUndoably(`Opened ${name}.`, opened(name)),
  saved: (name) => amend(opened(name)),
  use: (name) => offer("Play it", () => amend({ view: "mug", ...using("rules", name) })),
  async removed(name) {
    const keys = ["rules", "base"].filter((key) => get(key) === name);
    await amend(Object.assign({}, ...keys.map((key) => using(key, menus.default_rules))));
    showSavedRules();
  },
});

export function showSavedRules() {
  documents.show(menus.saved, get("base"));
}
