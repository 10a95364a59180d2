// The Plan view: building a heist, its odds, and playing it.
/** @import { PlanReply, PlayReply } from "../types.js" */
import { download } from "../core/device.js";
import { h } from "../core/dom.js";
import { say } from "../core/screen.js";
import { ask, call, save } from "../core/server.js";
import { state, update, withKey } from "../core/state.js";
import { nightPanel } from "../night/log.js";
import { addEvent, declare, night } from "../night/night.js";
import { interruption, nightDie, nightStrip } from "../night/strip.js";
import {
  box,
  button,
  copyButton,
  fold,
  isWide,
  menu,
  message,
  notes,
  tick,
  undoLine,
} from "../parts/controls.js";
import { documentsPanel } from "../parts/documents.js";
import { menus, rulesMenu, switchFields } from "../parts/menus.js";
import { textPicker } from "../parts/picker.js";
import { bars, block } from "../parts/sheet.js";
import { rulesInUse } from "../rulings/question.js";
import * as plan from "./draft.js";
import { heistPicture } from "./picture.js";
import { peopleIn } from "./stage-editor.js";
import { newTry, shortName, waiving } from "./tries.js";
import { watchFields } from "./watch.js";

const { draft, setTables } = plan;

/** @param {string} key */
const setKey = (key) => (/** @type {unknown} */ value) => setTables(withKey(draft().tables, key, value));

/** @param {string} tone @param {unknown} headline @param {unknown[]} rest */
const answerBox = (tone, headline, ...rest) =>
  h(
    "div.answer.verdict",
    { class: tone },
    h("h2", { id: "verdict", tabindex: "-1", "aria-live": "polite" }, headline),
    rest,
    message("play"),
    interruption(),
  );

/** @param {string[]} people @param {(people: string[]) => unknown} set */
function peopleList(people, set) {
  const describe = (/** @type {number} */ index) => (/** @type {string} */ text) =>
    set(people.toSpliced(index, 1, text).filter(Boolean));
  return [...people, ""].map((text, index) =>
    textPicker(`person ${index}`, text ? shortName(text) : "Another person", text, describe(index)),
  );
}

function planFields() {
  const { tables } = draft();
  const setSettings = (/** @type {object} */ settings) =>
    setKey("settings")(Object.keys(settings).length ? settings : "");
  const more = () =>
    h(
      "div.fields",
      {},
      box("plan name", "The plan's title", tables.name, setKey("name"), {
        class: "wide",
        autocapitalize: "sentences",
      }),
      tick(
        "If someone dies, the others go on",
        tables.on_death === "go on",
        (isOn) => setKey("on_death")(isOn && "go on"),
        { class: "wide" },
      ),
      rulesMenu("Rules", tables.rules ?? menus().default_rules, setKey("rules")),
      switchFields(tables.settings ?? {}, setSettings),
    );
  const who = () => [
    peopleList(tables.people ?? [], setKey("people")),
    textPicker("plan who", "The plan's thief", tables.who ?? "", setKey("who"), { others: peopleIn(tables) }),
  ];
  return [
    fold(
      "plan who",
      `Who: ${tables.who ? shortName(tables.who) : "each stage says"}`,
      who,
      isWide() || !tables.who,
    ),
    fold("plan watch", "Deadline and patrol", () => watchFields("plan", tables, setTables, peopleIn(tables))),
    fold("plan more", "Title, deaths and rules", more),
  ];
}

function savedPlans() {
  const saveFile = async () => {
    const { reply, error } = await call("plans/download", draft());
    say("plans", error);
    if (reply) download(`${draft().opened || draft().tables.name || "plan"}.toml`, reply.text);
  };
  /** @param {object} origin The saved name and version that the draft now has. */
  const setOrigin = (origin) => {
    plan.setDraft({ ...draft(), ...origin });
  };
  const panel = documentsPanel({
    folder: "plans",
    noun: "plan",
    saved: menus().saved_plans,
    opened: draft().opened ?? "",
    store: (name, replace) => save("plans/save", { draft: draft(), name, replace }),
    stored: ({ name, version }) => setOrigin({ opened: name, version }),
    open: (name) => plan.openPlan(name),
    renamed: (old, name) => draft().opened === old && setOrigin({ opened: name }),
  });
  const clear = button("New plan", () => plan.startDraft({ tables: { stage: [] } }, "Started a new plan."));
  return [h("div.row", {}, button("Download plan", saveFile), clear), panel];
}

/** @param {PlayReply} play */
function playBox(play) {
  const { prompt, account = "" } = night() ?? {};
  const isAsking = prompt?.is_the_plans;
  return answerBox(
    play.tone,
    isAsking ? prompt.text : play.headline,
    h("p.subtitle", {}, isAsking && prompt.about, " ", h("b.prospects", {}, play.prospects)),
    isAsking && nightDie(prompt),
    play.is_over &&
      h(
        "div.row",
        {},
        copyButton("Copy the account", account, "ending"),
        button("Back to the plan", plan.stopPlaying),
      ),
  );
}

/** @param {PlayReply} play */
function departures(play) {
  const stages = play.titles.map((text, index) => ({ value: String(index), text }));
  const goTo = (/** @type {string} */ index) => index && addEvent({ type: "went", stage: Number(index) });
  const last = night()?.log.find(({ outcome }) => outcome);
  return [
    last && h("p.latest", { role: "status" }, last.outcome),
    !play.is_over &&
      h(
        "div.row",
        { role: "group", "aria-label": "This stage" },
        button("Made", () => declare("made")),
        button("Failed", () => declare("failed")),
        button("Skip", () => declare("skip")),
        button("Stop playing", plan.stopPlaying),
      ),
    menu("Go to another stage", "", [{ value: "", text: "Choose a stage" }, ...stages], goTo),
  ];
}

/** @param {PlayReply} play */
function playing(play) {
  const { error } = play.is_behind_its_draft ? ask("plan", "plan", draft()) : {};
  const isCurrent = !play.is_behind_its_draft;
  const at = isCurrent && !play.is_over ? play.stage : undefined;
  return [
    playBox(play),
    h(
      "div.columns",
      {},
      h(
        "div.inputs.stack",
        {},
        nightStrip(),
        departures(play),
        error && h("p.fault", {}, `Play goes on without your latest edit. ${error}`),
        heistPicture({ rows: isCurrent ? play.picture : [], details: [], at, error }),
        planFields(),
        fold("saved plans", "Save, open and download", savedPlans),
      ),
      h("div.results.stack", {}, block(play.endings), nightPanel()),
    ),
  ];
}

/** @param {PlanReply} reply */
function oddsOf({ sheet, what_ifs: whatIfs, refusals, assumptions }) {
  const armors = () => {
    const { reply: changes = [], isFresh } = ask("plan armor", "plan/each-armor", draft());
    const wear = (/** @type {{ label: string }} */ { label }, /** @type {number} */ index) =>
      setTables(changes[index].tables, `Changed to ${label}.`);
    return h(
      "div",
      { inert: !isFresh, "aria-busy": String(!isFresh) },
      bars(
        changes.map(({ bar }) => bar),
        wear,
      ),
    );
  };
  const offers = whatIfs.map(({ bar, tables }) =>
    button(bar.label, () => setTables(tables, `Took: ${bar.label}.`), { class: "offer" }),
  );
  const allow = (/** @type {number} */ index, /** @type {string} */ code) => {
    const stages = plan.stagesOf(draft().tables, "stage");
    plan.setStages("stage", stages.with(index, waiving(stages[index], code)));
  };
  return [
    h(
      "ul.list.refusals",
      {},
      refusals.map(({ text, stage, waive }) =>
        h("li", {}, h("div", {}, text), waive && button("Allow it anyway", () => allow(stage, waive))),
      ),
    ),
    sheet.sections.filter(({ kind }) => kind === "facts").map(block),
    offers.length > 0 && [h("h3", {}, "What if"), h("div.offers", {}, offers)],
    notes([...sheet.readings, ...sheet.warnings]),
    assumptions.length > 0 && fold("plan guesses", "Assumed", () => notes(assumptions)),
    fold("plan armor", "The whole job in each armor", armors),
  ];
}

/** A line on a play that this view is not showing. */
function otherPlay() {
  const play = night()?.play;
  if (!play || play.is_over) return null;
  const goBack = plan.ownPlay() ? () => plan.resume() : () => [update({ plan: play.draft }), plan.resume()];
  return h(
    "div.row.news",
    {},
    h("p", {}, `${plan.ownPlay() ? "This plan" : "Another plan"} is in play. ${play.headline}`),
    button("Resume", goBack),
  );
}

function planning() {
  const { reply, error, isFresh } = ask("plan", "plan", draft());
  const isDrawn =
    reply &&
    reply.picture.length === ["stage", "getaway"].flatMap((list) => draft().tables[list] ?? []).length;
  const playButton = button("Play", () => plan.play(0), {
    class: "primary",
    disabled: isFresh && !reply?.is_allowed,
  });
  return [
    answerBox(
      error ? "grave" : (reply?.sheet.tone ?? "plain"),
      error ? "No odds yet" : (reply?.sheet.headline ?? "Working it out"),
      h("p", { class: error ? "fault" : "subtitle" }, error ?? reply?.sheet.subtitle),
      h("div.row", {}, playButton, copyButton("Copy", isFresh ? (reply?.text ?? "") : "")),
    ),
    h(
      "div.columns",
      { "aria-busy": String(!isFresh) },
      h(
        "div.about.stack",
        {},
        otherPlay(),
        undoLine(),
        reply?.sheet.sections.filter(({ kind }) => kind === "odds").map(block),
      ),
      h(
        "div.inputs.stack",
        {},
        nightStrip(),
        heistPicture({ rows: isDrawn ? reply.picture : [], details: isDrawn ? reply.details : [], error }),
        planFields(),
        fold("saved plans", "Save, open and download", savedPlans),
      ),
      h(
        "div.results.stack",
        {},
        h("div.stack.working", { inert: !isFresh }, reply && oddsOf(reply)),
        nightPanel(),
      ),
    ),
  ];
}

function empty() {
  const top = { who: state.thief, rules: rulesInUse(), ...draft().tables };
  const begin = () => [
    plan.startDraft({ tables: { ...top, stage: [newTry("check")] } }, "Started a plan."),
    plan.openStage("stage 0"),
  ];
  const examples = menus().examples.map((name) =>
    button(name, () => plan.openPlan(name, true), { class: "offer" }),
  );
  return [
    answerBox("plain", "No plan yet.", h("div.row", {}, button("Add a stage", begin, { class: "primary" }))),
    h(
      "div.columns",
      {},
      h(
        "div.inputs.stack",
        {},
        otherPlay(),
        undoLine(),
        nightStrip(),
        h("h3", {}, "Or open an example, and change it"),
        examples,
        fold("saved plans", "Save, open and download", savedPlans, menus().saved_plans.length > 0),
      ),
      h("div.results.stack", {}, nightPanel()),
    ),
  ];
}

export function planView() {
  const play = plan.activePlay();
  const hasStages = plan.stagesOf(draft().tables, "stage").length > 0;
  return h("section", { key: "plan", id: "plan" }, play ? playing(play) : hasStages ? planning() : empty());
}
