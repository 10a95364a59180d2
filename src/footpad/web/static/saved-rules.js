// Saving a house rule, and the list of those saved.
import { call, upload } from "./api.js";
import { draft } from "./draft.js";
import { $, button, el, refill, setText } from "./dom.js";
import { markOf, menus, rulesHaveChanged } from "./menus.js";
import { amend } from "./ruling.js";
import { blank, get, set } from "./state.js";

const root = $("#saved-rules");
const [form, news] = [$("form", root), $(".news", root)];
const using = (key, name) => ({ [key]: name, ...markOf(key, name) });

/** Say what came of a change, perhaps with a button for what may follow. */
function tell(words, label, act) {
  setText($("p", news), words);
  Object.assign($("button", news), { textContent: label ?? "", onclick: act, hidden: !label });
}

/** Every menu gets the change, and whatever used the rule `old` goes on with `name`. */
async function follow(old, name) {
  await rulesHaveChanged();
  const keys = ["rules", "base"].filter((key) => get(key) === old);
  amend(Object.assign({}, ...keys.map((key) => using(key, name ?? menus.default_rules))));
}

async function keep(send, after) {
  const done = async (reply) => {
    if (reply.error)
      return tell(reply.error, reply.is_taken && "Replace it", async () => done(await send(true)));
    await follow(reply.name, reply.name);
    after?.(reply.name);
    return tell(`Saved ${reply.name}.`, "Play it", () =>
      amend({ view: "mug", ...using("rules", reply.name) }),
    );
  };
  await done(await send(false));
}

form.onsubmit = (event) => {
  event.preventDefault();
  const name = $("input", form).value;
  const goOnFromIt = (saved) => set({ ...using("base", saved), ...blank(["settings", "aims"]) });
  keep((replace) => call("rules/save", { ...draft(), name, replace }), goOnFromIt);
};

const fromFile = (file) => keep((replace) => upload("rules/import", file, replace));

$("[type=file]", root).onchange = async ({ target }) => {
  const [file] = target.files;
  // A copy, since "Replace it" may need the file after the box has been emptied.
  if (file) await fromFile(new File([await file.arrayBuffer()], file.name));
  target.value = "";
};

async function remove(name) {
  const reply = await call("rules/remove", { name });
  if (reply.error) return tell(reply.error);
  await follow(name, null);
  return tell(`Removed ${name}.`, "Put it back", () => fromFile(new File([reply.file], `${name}.toml`)));
}

async function rename(name, to) {
  const reply = await call("rules/rename", { name, to });
  if (!reply.error) await follow(name, reply.name);
  tell(reply.error ?? `Renamed ${name} to ${reply.name}.`);
}

function item({ name, fault }) {
  const box = el("input", { defaultValue: name, ariaLabel: `The name of ${name}` });
  const onsubmit = (event) => {
    event.preventDefault();
    rename(name, box.value);
  };
  const naming = el(
    "form",
    { className: "naming", onsubmit },
    box,
    el("button", { className: "quiet", ariaLabel: `Rename ${name}` }, "Rename"),
  );
  const said = el("div", {}, naming, fault && el("p", { className: "fault" }, fault));
  return el(
    "li",
    {},
    said,
    button("Remove", () => remove(name), { className: "quiet", ariaLabel: `Remove ${name}` }),
  );
}

export const showSavedRules = () => refill($("ul", root), menus.saved.map(item));
