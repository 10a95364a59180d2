import { call, latestOnly, upload } from "./api.js";
import { $, button, download, el, setText } from "./dom.js";
import { offerCast } from "./picker.js";
import { block, items, notes } from "./sheet.js";
import { bind, fill, get, set } from "./state.js";

const [root, form, undo] = [$("#cast"), $("#editor"), $("#undo")];
const preview = latestOnly();
const EMPTY = { name: "", creature: "", editing: "" };

function report(headline, lines = [], tone = "plain") {
  $(".answer", root).className = `answer ${tone}`;
  setText($("h2", root), headline);
  $(".answer ul", root).replaceChildren(...items(lines));
  undo.hidden = true;
}

/** Say how a change went, and whether it did. */
async function settle(reply, failure, headline, lines) {
  if (!reply.error) await refresh();
  if (reply.error) report(failure, [reply.error], "grave");
  else report(headline, lines, "good");
  return !reply.error;
}

async function save(request) {
  const reply = await call("cast/add", request);
  return settle(reply, "Not saved", `Saved ${reply.name}.`, [reply.line, ...(reply.warnings ?? [])]);
}

async function remove(name) {
  const reply = await call("cast/remove", { name });
  if (!(await settle(reply, "Not removed", `Removed ${name}.`, [reply.line]))) return;
  undo.hidden = false;
  undo.onclick = () => save({ name, creature: reply.line });
  undo.focus();
}

function member({ name, line }) {
  const edit = () => {
    set({ name, creature: line, editing: name });
    form.elements.creature.focus();
  };
  return el(
    "li",
    {},
    el("div", {}, el("b", {}, name), el("small", {}, line)),
    button("Edit", edit, { ariaLabel: `Edit ${name}` }),
    button("Remove", () => remove(name), { className: "quiet", ariaLabel: `Remove ${name}` }),
  );
}

/** Read the cast file again: the command line may have changed it. */
export async function refresh() {
  const reply = await call("cast/list");
  if (reply.error) return report("The cast cannot be read", [reply.error], "grave");
  const count = reply.creatures.length;
  const headline = count ? `${count} in the cast.` : "The cast is empty.";
  report(headline, count ? reply.warnings : ["Paste a stat block below, or upload a file of them."]);
  $("#members").replaceChildren(...reply.creatures.map(member));
  offerCast(reply.creatures);
}

bind(form);
form.addEventListener("submit", async () => {
  const editing = get("editing");
  const request = { name: get("name"), creature: get("creature"), replace: Boolean(editing), renames: editing };
  if (await save(request)) set(EMPTY);
});
$("#cancel").onclick = () => set(EMPTY);
$("#export").onclick = async () => {
  const reply = await call("cast/export");
  if (reply.error) return report("Not exported", [reply.error], "grave");
  download("cast.csv", reply.csv);
  if (reply.warnings.length) report("Not all was exported.", reply.warnings, "bad");
};
$("#upload").onchange = async ({ target }) => {
  const lines = [];
  let failed = false;
  for (const file of target.files) {
    const reply = await upload(file, $("#replace").checked);
    lines.push(`${file.name}: ${reply.error ?? reply.headline}`, ...(reply.problems ?? []), ...(reply.warnings ?? []));
    failed ||= Boolean(reply.error || reply.problems.length);
  }
  target.value = "";
  await refresh();
  report(failed ? "Not all was imported." : "Imported.", lines, failed ? "bad" : "good");
};

export async function show() {
  fill(form);
  $("#cancel").hidden = !get("editing");
  const reply = await preview("show", { creature: get("creature") });
  if (!reply) return;
  const { sheet, error } = reply;
  const read = error ? [notes([error])] : [notes(sheet.warnings), ...sheet.sections.map(block)];
  $("#preview").replaceChildren(...(get("creature").trim() ? read : []));
}
