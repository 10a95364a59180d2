// The Cast view: the saved creatures.
/** @import { CastMember } from "../types.js" */
import { isInBrowser } from "../backend.js";
import { h } from "../core/dom.js";
import { passing, say, scrollToTop } from "../core/screen.js";
import { ask, save } from "../core/server.js";
import { amend } from "../core/state.js";
import { interruption, nightStrip } from "../night/strip.js";
import { button, message, waiting } from "../parts/controls.js";
import { historyFold, undoButtons } from "../parts/documents.js";
import { pick } from "../rulings/question.js";
import { edit, editorForm } from "./editor.js";
import { filesPanel } from "./files.js";

const SEARCH_BOX = "cast search";
const IN_THE_BROWSER =
  "All that you save lives in this browser alone, and clearing its data loses it. Safari may erase it after seven days without a visit, unless Footpad is on the Home Screen. There it has a storage of its own, so restore a backup into it.";

/** @param {CastMember} member */
function memberItem(member) {
  const { name, line, fault } = member;
  const remove = async () => {
    const { reply, error } = await save("cast/remove", { name });
    say(
      "cast",
      reply
        ? {
            text: reply.sheet.headline,
            notes: reply.sheet.warnings,
            buttons: undoButtons("cast", reply.change),
          }
        : error,
    );
  };
  const use = (/** @type {"thief" | "victim"} */ role) => [
    pick(role, name),
    amend({ view: "blows" }),
    scrollToTop(),
  ];
  /** @type {[string, () => unknown][]} */
  const actions = [
    ["Edit", () => edit(member)],
    ["Rename", () => edit(member, true)],
    ["Remove", remove],
    ["As thief", () => use("thief")],
    ["As victim", () => use("victim")],
  ];
  return h(
    "li.wrapping",
    { key: name },
    h("div", {}, h("b", {}, name), h("small", {}, line), fault && h("small.fault", {}, fault)),
    h(
      "div.row.tight",
      {},
      actions.map(([text, act]) => button(text, act, { "aria-label": `${text}: ${name}` })),
    ),
  );
}

export function castView() {
  const { reply, error, isFresh } = ask("cast", "cast/find", { query: passing.typing[SEARCH_BOX] ?? "" });
  const headline = reply
    ? `${reply.count || "Nobody"} in the cast.`
    : error
      ? "The cast cannot be read"
      : "Reading the cast";
  return h(
    "section",
    { key: "cast", id: "cast", "aria-busy": String(!isFresh) },
    h(
      "div.answer.verdict.scrolling",
      { tabindex: "0" },
      h("h2", {}, headline),
      h("p.fault", {}, error),
      message("cast"),
      interruption(),
    ),
    h(
      "div.columns",
      {},
      h("div.inputs.stack", {}, nightStrip(), editorForm()),
      h(
        "div.results.stack",
        {},
        h("label", {}, "Search the cast", h("input", { type: "search", ...waiting(SEARCH_BOX) })),
        h("ul.list", { "aria-label": "The cast" }, reply?.creatures.map(memberItem)),
        reply?.more && h("small", {}, `${reply.more} more. Search to find them.`),
        historyFold("cast"),
        filesPanel(),
        isInBrowser && h("small", {}, IN_THE_BROWSER),
      ),
    ),
  );
}
