// Blows and Feats: the verdict on top, then the question, and then what the answer rests on.
/** @import { Reply } from "./types.js" */
import { Card } from "./card.js";
import { Dice } from "./dice.js";
import { $, $$, button, copies, copyOf, el, refill, setText } from "./dom.js";
import { showGuesses } from "./guesses.js";
import { Options, chooseAction } from "./options.js";
import { addStage } from "./plan.js";
import { cardOf, formOf, formsOf, keyOf } from "./question.js";
import { ask, correct, inOrder } from "./ruling.js";
import { block, body, items, toPaper } from "./sheet.js";
import { get } from "./state.js";
import { steadily } from "./touch.js";

const isWide = matchMedia("(min-width: 50rem)").matches;

export class RulingView {
  rulesKey = "rules";
  #asked = 0;
  #text = "";
  /** The titles of the charts that are unfolded. @type {Set<string>} */
  #unfolded = new Set();

  /** @param {string} view @param {("thief" | "victim")[]} cards */
  constructor(view, cards) {
    this.view = view;
    this.root = $(`#${view}`);
    this.root.append(copyOf("#ruling"));
    this.verdict = $(".verdict", this.root);
    this.spacer = $(".about", this.root);
    this.dice = new Dice(this.verdict, view);
    this.options = new Options(this.root, view);
    const labels = { thief: "Thief", victim: "Victim" };
    this.cards = Object.fromEntries(cards.map((key) => [key, new Card(key, labels[key], this.spacer)]));
    $(".cards", this.root).append(...Object.values(this.cards).map((card) => card.root));
    for (const fold of $$("details.roomy", this.root)) fold.open = isWide;
    copies($("[data-do=copy]", this.root), () => this.#text);
    $("[data-do=print]", this.root).onclick = () => print();
  }

  /** @param {string} role @param {string} key @param {string} value */
  #edit = (role, key, value) => this.cards[cardOf(formOf(this.view), role)].edit(key, value);

  async show() {
    const mine = (this.#asked += 1);
    const slow = setTimeout(() => (this.root.ariaBusy = "true"), 500);
    const asking = ask(this.view);
    this.options.show();
    for (const card of Object.values(this.cards)) card.show();
    const reply = await asking;
    clearTimeout(slow);
    if (!reply || mine !== this.#asked) return;
    this.root.ariaBusy = null;
    this.#text = reply.text;
    toPaper(formOf(this.view).takes_dice ? undefined : reply.sheet);
    steadily(this.spacer, () => {
      this.dice.show(reply, formOf(this.view).takes_dice);
      this.#showVerdict(reply);
      this.#showRefusals(reply);
      this.#showChoices(reply);
      refill($(".working", this.root), reply.allowed ? this.#working(reply) : []);
      showGuesses($(".guesses", this.root), reply.guesses ?? [], this.#edit);
    });
  }

  /** @param {Reply} reply */
  #showVerdict({ sheet, error, offline, allowed, dice = [] }) {
    this.verdict.className = `verdict answer ${sheet?.tone ?? "grave"}`;
    setText($("h2", this.verdict), sheet?.headline ?? "No ruling yet");
    setText($(".fault", this.verdict), error && !offline ? error : "");
    $("[data-do=copy]", this.root).disabled = Boolean(error);
    $("[data-do=print]", this.root).disabled = Boolean(error);
    setText($(".subtitle", this.root), sheet?.subtitle ?? "");
    refill($(".readings", this.root), items(sheet?.readings ?? []));
    refill($(".about .notes", this.root), items(sheet?.warnings ?? []));
    // On a phone the working is folded away, so the rolls are repeated here in brief.
    const lines = allowed && dice.length ? sheet.sections.find(({ kind }) => kind === "rolls").lines : [];
    refill($(".brief", this.root), items(lines.map(({ label, text }) => `${label}: ${text}`)));
  }

  /** @param {Reply} reply */
  #showRefusals({ refusals = [], waived = [] }) {
    const key = keyOf(this.view, "allow");
    const allow = (/** @type {string} */ code) => () =>
      inOrder(() => correct({ [key]: [get(key), code].filter(Boolean).join(",") }));
    const refusal = ({ text, waive }) => {
      const waiver =
        waive && button("Allow it anyway", allow(waive), { ariaLabel: `Allow it anyway: ${text}` });
      return el("li", {}, el("span", {}, text), waiver);
    };
    const refuse = button("Do not allow it", () => inOrder(() => correct({ [key]: "" })));
    refill($(".refusals", this.root), refusals.map(refusal), waived.length && el("li", {}, refuse));
  }

  /** Each of these gives just the figure that it shows. @param {Reply} reply */
  #showChoices({ sheet, what_ifs = [], stage }) {
    const whatIf = ({ text, role, piece }) =>
      button(`What if: ${text}`, () => inOrder(() => this.#edit(role, "", piece)));
    const other = formsOf(this.view).find((form) => form !== formOf(this.view));
    const instead = sheet?.closing && other && button(sheet.closing, () => chooseAction(this.view, other));
    refill(
      $(".choices", this.root),
      el("div", { className: "what-ifs" }, what_ifs.map(whatIf), instead),
      stage && addStage(stage),
    );
  }

  /** @param {Reply} reply */
  #working({ sheet: { sections }, charts }) {
    const [role] = formOf(this.view).roles;
    const wear = (/** @type {string} */ piece) => inOrder(() => this.#edit(role, "armor", piece));
    const isMain = (section) => section.kind !== "chart";
    const [shown, folded] = charts.length === 1 ? [charts, []] : [[], charts];
    return [
      ...[...sections.filter(isMain), ...shown].map((section) => block(section, wear)),
      ...[...sections.filter((each) => !isMain(each)), ...folded].map((each) => this.#fold(each, wear)),
    ];
  }

  /** @param {{ title: string }} section @param {(piece: string) => void} wear */
  #fold(section, wear) {
    const open = this.#unfolded.has(section.title);
    const fold = el("details", { open }, el("summary", {}, section.title), body(section, wear));
    fold.ontoggle = () => this.#unfolded[fold.open ? "add" : "delete"](section.title);
    return fold;
  }
}
