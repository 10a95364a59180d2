// The Cast view: the saved creatures, with Add and Import beside them.
/** @import { CastMember } from "../types.js" */
import { isInBrowser } from "../backend.js";
import { h } from "../core/dom.js";
import { say, scrollToTop, transient } from "../core/screen.js";
import { ask, save } from "../core/server.js";
import { amend } from "../core/state.js";
import { answerBox } from "../night/prompt.js";
import { button, fold, message, typingProps } from "../parts/controls.js";
import { historyFold, undoButtons } from "../parts/documents.js";
import { pick } from "../rulings/question.js";
import { edit, editorForm, isEditing, startAdding } from "./editor.js";
import { backupPanel, importButton, importOptions } from "./files.js";

const SEARCH_BOX = "cast search";
const SEARCHED_FROM = 8; // Creatures. A shorter list needs no search.
const IN_THE_BROWSER =
  "All that you save lives in this browser alone, and clearing its data loses it. Safari may erase it after seven days without a visit, unless Footpad is on the Home Screen. There it has a storage of its own, so restore a backup into it.";

/** @param {string} name */
async function remove(name) {
  const { reply, error } = await save("cast/remove", { name });
  if (!reply) return say("cast", error);
  const { headline, warnings } = reply.sheet;
  return say("cast", { text: headline, notes: warnings, buttons: undoButtons("cast", reply.change) });
}

/** @param {"thief" | "victim"} role @param {string} name */
function ruleOn(role, name) {
  pick(role, name);
  amend({ view: "blows" });
  scrollToTop();
}

/** @param {CastMember} member */
function memberItem(member) {
  const { name, line, fault } = member;
  const actions = {
    Edit: () => edit(member),
    Rename: () => edit(member, true),
    Remove: () => remove(name),
    "As thief": () => ruleOn("thief", name),
    "As victim": () => ruleOn("victim", name),
  };
  const buttons = Object.entries(actions).map(([text, act]) =>
    button(text, act, { "aria-label": `${text}: ${name}` }),
  );
  const title = [h("b", {}, name), h("small", {}, line), fault && h("small.fault", {}, fault)];
  return h(
    "li.wrapping",
    { key: name },
    fold(`member ${name}`, title, () => h("div.row", {}, buttons)),
  );
}

/** @param {number} [count] @param {string} [error] */
function headline(count, error) {
  if (error) return "The cast cannot be read";
  if (count === undefined) return "Reading the cast";
  return `${count || "Nobody"} in the cast.`;
}

export function castView() {
  const query = transient.typing[SEARCH_BOX] ?? "";
  const { reply, error, isFresh } = ask("cast", "cast/find", { query });
  const add = button("Add", startAdding, { class: isEditing() ? "" : "primary" });
  const search = h(
    "label",
    {},
    "Search the cast",
    h("input", { type: "search", ...typingProps(SEARCH_BOX) }),
  );
  const members = [
    (query || (reply && reply.count >= SEARCHED_FROM)) && search,
    h("ul.list.members", { "aria-label": "The cast" }, reply?.creatures.map(memberItem)),
    reply?.more && h("small", {}, `${reply.more} more. Search to find them.`),
    reply?.count === 0 &&
      h("p", {}, "Add the party and the people whom they will meet, or import a file of them."),
  ];
  return h(
    "section",
    { key: "cast", id: "cast", "aria-busy": String(!isFresh) },
    answerBox({
      headline: headline(reply?.count, error),
      details: h("p.fault", {}, error),
      controls: h("div.row", {}, add, importButton()),
      below: message("cast"),
    }),
    h(
      "div.columns",
      {},
      h("div.inputs.stack", {}, isEditing() && editorForm(), members),
      h(
        "div.results.stack",
        {},
        fold("import options", "Import options, and export", importOptions),
        fold("backup", "Back up and restore", backupPanel),
        historyFold("cast"),
        isInBrowser && h("small", {}, IN_THE_BROWSER),
      ),
    ),
  );
}
