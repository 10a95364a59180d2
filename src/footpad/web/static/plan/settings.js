// What belongs to a whole plan: its people, its deadline and patrol, its rules, and its file.
/** @import { Keys } from "./draft.js" */
import { download } from "../core/device.js";
import { h } from "../core/dom.js";
import { say } from "../core/screen.js";
import { call, save } from "../core/server.js";
import { withKey } from "../core/state.js";
import { box, button, fold, tick } from "../parts/controls.js";
import { documentsPanel } from "../parts/documents.js";
import { menus, rulesMenu, switchFields } from "../parts/menus.js";
import { draft, openPlan, setData, setDraft, startDraft } from "./draft.js";
import { peopleIn, planPeople, shortName } from "./people.js";
import { watchFields } from "./watch.js";

const USUAL_PATROL = { every: 10, chance: "1 in 6" };

/** @param {string} key @param {unknown} value */
const setKey = (key, value) => setData(withKey(draft().data, key, value));

/** @param {Keys} changes */
function changePatrol(changes) {
  const patrol = { ...(draft().data.patrol ?? USUAL_PATROL), ...changes };
  setKey("patrol", Object.fromEntries(Object.entries(patrol).filter(([, value]) => value !== null)));
}

/** @param {Keys} data */
const deadlineAndPatrol = (data) =>
  watchFields({
    id: "plan",
    deadline: data.deadline,
    patrol: data.patrol,
    setDeadline: (time) => setKey("deadline", time),
    changePatrol,
    removePatrol: () => setKey("patrol", undefined),
    people: peopleIn(data),
    usualWho: data.who,
  });

/** @param {Keys} data */
function titleDeathsAndRules(data) {
  const setTitle = (/** @type {string} */ title) => setKey("name", title);
  const setOnDeath = (/** @type {boolean} */ goesOn) => setKey("on_death", goesOn && "go on");
  const setSettings = (/** @type {object} */ settings) =>
    setKey("settings", Object.keys(settings).length > 0 && settings);
  return h(
    "div.fields",
    {},
    box("plan name", "The plan's title", data.name, setTitle, { class: "wide", autocapitalize: "sentences" }),
    tick("If someone dies, the others go on", data.on_death === "go on", setOnDeath, { class: "wide" }),
    rulesMenu("Rules", data.rules ?? menus().default_rules, (name) => setKey("rules", name)),
    switchFields(data.settings ?? {}, setSettings),
  );
}

export function planSettings() {
  const { data } = draft();
  const who = data.people ?? data.who;
  return [
    fold(
      "plan who",
      `Who: ${who ? shortName(who) : "each stage says"}`,
      () => planPeople(data, setData),
      !who,
    ),
    fold("plan watch", "Deadline and patrol", () => deadlineAndPatrol(data)),
    fold("plan more", "Title, deaths and rules", () => titleDeathsAndRules(data)),
  ];
}

async function downloadPlan() {
  const { reply, error } = await call("plans/download", draft());
  say("plans", error);
  if (reply) download(`${draft().opened || draft().data.name || "plan"}.toml`, reply.text);
}

export function savedPlans() {
  const panel = documentsPanel({
    folder: "plans",
    noun: "plan",
    saved: menus().saved_plans,
    opened: draft().opened ?? "",
    store: (name, replace) => save("plans/save", { draft: draft(), name, replace }),
    stored: ({ name, version }) => setDraft({ ...draft(), opened: name, version }),
    open: (name) => openPlan(name),
    renamed: (old, name) => draft().opened === old && setDraft({ ...draft(), opened: name }),
  });
  const clear = button("New plan", () => startDraft({ data: {} }, "Started a new plan."));
  return [h("div.row", {}, button("Download plan", downloadPlan), clear), panel];
}
