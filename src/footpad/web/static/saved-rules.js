// Saved rules: opening one, saving it in place or as another, and all else that is done to one.
/** @import { Reply } from "./types.js" */
import { call, upload } from "./api.js";
import { $, button, el, refill, setText } from "./dom.js";
import { draft, setUndoably } from "./draft.js";
import { markOf, menus, rulesHaveChanged } from "./menus.js";
import { announce } from "./renames.js";
import { amend } from "./ruling.js";
import { blank, get } from "./state.js";

const root = $("#saved-rules");
const [form, news, inPlace] = [$("form", root), $(".news", root), $("#save-in-place")];

/** @param {string} key @param {string} name */
const using = (key, name) => ({ [key]: name, ...markOf(key, name) });

/** @param {string} name */
const opened = (name) => ({ ...using("base", name), ...blank(["settings", "aims"]) });

/** Say what came of a change, with buttons for what may follow. @param {string} words @param {any[]} buttons */
function tell(words, ...buttons) {
  setText($("p", news), words.trim());
  refill($("span", news), buttons);
}

/** @param {string} label @param {() => unknown} act */
const offer = (label, act) => button(label, act, { className: "small" });

/** @param {string} name @param {string} text */
const putBack = (name, text) => keep(() => upload("rules/import", new File([text], `${name}.toml`), true));

/** @param {(replace: boolean) => Promise<Reply>} send @param {boolean} [opens] @param {boolean} [replace] */
async function keep(send, opens = false, replace = false) {
  const { error, is_taken, name, note, file } = await send(replace);
  if (error) return tell(error, is_taken && offer("Replace it", () => keep(send, opens, true)));
  await announce({ kind: "rule", old: name, name });
  if (opens) await amend(opened(name));
  return tell(
    `Saved ${name}. ${note}`,
    offer("Play it", () => amend({ view: "mug", ...using("rules", name) })),
    file && offer("Put back the last", () => putBack(name, file)),
  );
}

/** @param {string} name None saves the rule that is open. */
const save = (name) => keep((replace) => call("rules/save", { ...draft(), name, replace }), true);

inPlace.onclick = () => save("");
form.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  save($("input", form).value);
};

const picker = $("[type=file]", root);
picker.onchange = async () => {
  const [file] = picker.files;
  if (!file) return;
  // A copy, since "Replace it" may need the file after the box has been emptied.
  const copy = new File([await file.arrayBuffer()], file.name);
  picker.value = "";
  await keep((replace) => upload("rules/import", copy, replace));
};

/** @param {string} name */
async function remove(name) {
  const { error, note, file } = await call("rules/remove", { name });
  if (error) return tell(error);
  await rulesHaveChanged();
  const keys = ["rules", "base"].filter((key) => get(key) === name);
  await amend(Object.assign({}, ...keys.map((key) => using(key, menus.default_rules))));
  showSavedRules();
  const again = () => keep((replace) => upload("rules/import", new File([file], `${name}.toml`), replace));
  return tell(`Removed ${name}. ${note}`, offer("Put it back", again));
}

/** @param {string} old @param {string} to */
async function rename(old, to) {
  const { error, name, note } = await call("rules/rename", { name: old, to });
  if (!error) await announce({ kind: "rule", old, name });
  tell(error ?? `Renamed ${old} to ${name}. ${note}`);
}

/** @param {{ name: string, fault: string }} saved */
function item({ name, fault }) {
  /** @param {string} label @param {(() => unknown) | null} act */
  const quiet = (label, act) =>
    el(
      "button",
      { className: "quiet", ariaLabel: `${label} ${name}`, onclick: act, type: act ? "button" : "submit" },
      label,
    );
  const box = el("input", { defaultValue: name, ariaLabel: `The name of ${name}` });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    rename(name, box.value);
  };
  const open = quiet("Open", () => setUndoably(`Opened ${name}.`, opened(name)));
  const buttons = el(
    "div",
    { className: "row" },
    !fault && open,
    quiet("Rename", null),
    quiet("Remove", () => remove(name)),
  );
  return el(
    "li",
    {},
    el("form", { onsubmit }, box, buttons, fault && el("p", { className: "fault" }, fault)),
  );
}

export function showSavedRules() {
  const isSaved = menus.saved.some(({ name }) => name === get("base"));
  inPlace.hidden = !isSaved;
  setText(inPlace, `Save ${isSaved ? get("base") : ""}`);
  setText($("button", form), isSaved ? "Save as" : "Save rule");
  $("button", form).className = isSaved ? "" : "primary";
  refill($("ul", root), menus.saved.map(item));
}
