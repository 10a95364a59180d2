// The verdict on top, what it rests on under it, and the working below. Blows and feats share this.
import { latestOnly } from "./api.js";
import { Dice } from "./dice.js";
import { $, button, copies, copyOf, el, refill, setText } from "./dom.js";
import { showGuesses } from "./guesses.js";
import { record } from "./log.js";
import { withPiece } from "./pieces.js";
import { addStage } from "./plan.js";
import { block, body, items, notes } from "./sheet.js";
import { get, set } from "./state.js";
import { steadily } from "./touch.js";

export class Ruling {
  #call = latestOnly();
  #folds = new Map();
  #text = "";

  /** `allowKey` is where the address keeps the refusals that were waived. */
  constructor(root, allowKey) {
    [this.root, this.allowKey] = [root, allowKey];
    root.prepend(copyOf("#ruling"));
    [this.verdict, this.spacer] = [$(".verdict", root), $(".about", root)];
    this.dice = new Dice(this.verdict, root.id);
    this.copy = copies($("[data-do=copy]", root), () => this.#text);
  }

  /** A correction keeps the dice, and rules again with them. */
  correct(changes, typing = null) {
    this.dice.touch();
    set(changes, typing);
  }

  #withPieces = (pieces) => {
    const texts = {};
    for (const { role, piece } of pieces) texts[role] = withPiece(texts[role] ?? get(role), piece);
    this.correct(texts);
  };

  /** Ask for the action `name`, and show the answer with its chart at `chart`. */
  async show(name, question, { chart = 0, takesDice = true } = {}) {
    const waived = get(this.allowKey) && name !== "skills" ? { allow: get(this.allowKey).split(",") } : {};
    const request = { ...question, ...waived, rules: get("rules") };
    const slow = setTimeout(() => (this.root.ariaBusy = "true"), 500);
    const thrown = takesDice && this.dice.unlogged;
    const log = (answer) =>
      answer.error || answer.next || steadily(this.spacer, () => record(thrown, answer));
    const reply = await this.#call(
      name,
      { ...request, ...(takesDice ? this.dice.request() : {}) },
      thrown && log,
    );
    clearTimeout(slow);
    if (!reply) return;
    this.root.ariaBusy = null;
    this.#text = reply.text;
    steadily(this.spacer, () => {
      this.dice.show(reply);
      this.#showVerdict(reply);
      this.#showAbout(reply, takesDice && { action: name, ...request });
      refill($(".working", this.root), reply.error ? [] : this.#working(reply, chart));
      showGuesses($(".guesses", this.root), reply.sheet?.assumptions ?? [], this.#withPieces);
    });
  }

  #showVerdict({ sheet, error, offline }) {
    this.verdict.className = `verdict answer ${sheet?.tone ?? "grave"}`;
    setText($("h2", this.verdict), sheet?.headline ?? "No ruling yet");
    setText($(".fault", this.verdict), error && !offline ? error : "");
    setText(this.copy, "Copy");
    this.copy.disabled = Boolean(error);
  }

  #showAbout({ sheet, error, allowed, what_ifs = [], refusals = [], waived = [] }, stage) {
    const allow = (code) =>
      this.correct({ [this.allowKey]: [get(this.allowKey), code].filter(Boolean).join(",") });
    const refusal = ({ text, waive }) =>
      el(
        "li",
        {},
        el("span", {}, text),
        waive && button("Allow it anyway", () => allow(waive), { ariaLabel: `Allow it anyway: ${text}` }),
      );
    const whatIf = (each) => button(`What if: ${each.text}`, () => this.#withPieces([each]));
    // On a phone the working is below the fold, so the rolls are repeated here in brief.
    const rolls = (sheet?.sections.find(({ kind }) => kind === "rolls")?.lines ?? []).map(
      (line) => `${line.label}: ${line.text}`,
    );
    setText($(".subtitle", this.spacer), sheet?.subtitle ?? "");
    refill(
      $(".said", this.spacer),
      el("ul", { className: "readings" }, items(sheet?.readings ?? [])),
      el("ul", { className: "refusals" }, refusals.map(refusal)),
      el(
        "div",
        { className: "what-ifs" },
        what_ifs.map(whatIf),
        waived.length && button("Do not allow it", () => this.correct({ [this.allowKey]: "" })),
      ),
      el("ul", { className: "brief" }, items(allowed ? rolls : [])),
      notes(sheet?.warnings ?? []),
      sheet?.closing && el("p", { className: "closing" }, sheet.closing),
      stage && !error && addStage(stage),
    );
  }

  #working({ sheet, allowed, charts }, chart) {
    const sections = allowed ? sheet.sections : [];
    const isMain = (section) => section.kind !== "chart";
    return [
      ...sections.filter(isMain).map(block),
      charts?.[chart] && block(charts[chart]),
      ...sections.filter((section) => !isMain(section)).map((each) => this.#fold(each.title, body(each))),
    ];
  }

  #fold(title, content) {
    const fold = el("details", { open: this.#folds.get(title) ?? false }, el("summary", {}, title), content);
    fold.ontoggle = () => this.#folds.set(title, fold.open);
    return fold;
  }
}
