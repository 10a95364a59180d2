// A creature's card: a box to type, paste or search in, what was read, and fields to tap.
import { latestOnly } from "./api.js";
import { $, button, copyOf, el, option, refill, setText } from "./dom.js";
import { menus } from "./menus.js";
import { factOf, headOf, withPiece, without } from "./pieces.js";
import { blank, get, set } from "./state.js";
import { steadily } from "./touch.js";

// A tapped level or armor is kept beside the text, so that the numbers in the text can move with it.
const APART = ["rank", "armor"];

/** Show a value in a menu, even one that the menu did not offer. */
function choose(select, choices, chosen) {
  const isOffered = choices.some((each) => (each.value ?? each) === (chosen.value ?? chosen));
  select.replaceChildren(...(isOffered ? choices : [chosen, ...choices]).map(option));
  select.value = chosen.value ?? chosen;
}

export class Card {
  #call = latestOnly();
  #offered = [];

  /** `own` are the keys of the ticks and modifiers that belong to this creature alone. */
  constructor(root, ruling, own) {
    [this.root, this.ruling, this.own, this.role] = [root, ruling, own, root.dataset.role];
    root.append(copyOf("#card"));
    setText($("legend", root), root.dataset.label);
    this.box = Object.assign($("textarea", root), { ariaLabel: root.dataset.label });
    this.box.oninput = () => this.#typed(this.box.value);
    this.box.onkeydown = (event) => {
      if (event.key !== "Enter" || !this.#offered.length) return;
      event.preventDefault();
      this.#another(this.#offered[0]);
    };
    Object.assign($(".clear", root), { ariaLabel: `Clear the ${root.dataset.label.toLowerCase()}` }).onclick =
      () => {
        this.#another("");
        this.box.focus();
      };
    const on = (name, changes) =>
      (this.#field(name).oninput = ({ target }) => this.#correct(changes(target), name));
    on("race", ({ value }) => this.#with(value));
    on("helmet", ({ checked }) => this.#with(checked ? "helmet" : "no helmet"));
    on("hp", ({ value }) =>
      value.trim()
        ? this.#with(`hp ${value.replace(/\D/g, "") || 0}`)
        : { [this.role]: without(this.text, "hp") },
    );
    on("armor", ({ value }) => ({ [`${this.role}_armor`]: value }));
    for (const name of ["class", "level"]) on(name, () => ({ [`${this.role}_rank`]: this.#rank(name) }));
  }

  get text() {
    return get(this.role);
  }

  get changes() {
    return APART.map((fact) => get(`${this.role}_${fact}`))
      .filter(Boolean)
      .join("; ");
  }

  #field = (name) => $(`[data-field=${name}]`, this.root);
  #with = (piece) => ({ [this.role]: withPiece(this.text, piece) });
  #correct = (changes, name) =>
    this.ruling.correct(changes, ["hp", "level"].includes(name) ? `${this.role} ${name}` : null);

  #rank(changed) {
    const [marks, typed] = [this.#field("class").value, this.#field("level").value.replace(/\s/g, "")];
    if (marks === "HD ") return typed && `HD ${typed}`;
    if (!marks || (changed === "level" && typed === "0")) return "0-level";
    const levels = typed.split("/").filter((level) => level && level !== "0");
    if (!levels.length && changed === "level") return "";
    return marks
      .split("/")
      .map((mark, index) => mark + (levels[index] ?? levels[0] ?? 1))
      .join("/");
  }

  #another(text, typing = null) {
    const own = [...this.own, ...APART.map((fact) => `${this.role}_${fact}`)];
    set({ ...this.ruling.dice.none(), ...blank(own), [this.role]: text }, typing);
  }

  #typed(text) {
    if (headOf(text) !== headOf(this.text)) return this.#another(text, this.role);
    const fact = text.includes(";") && factOf(text.split(";").at(-1));
    const outdated = APART.includes(fact) ? blank([`${this.role}_${fact}`]) : {};
    return set({ ...this.ruling.dice.unlessUnfinished(), ...outdated, [this.role]: text }, this.role);
  }

  async show() {
    if (this.box.value !== this.text) this.box.value = this.text;
    this.#offered = [];
    const reply = await this.#call("creature", {
      text: this.text,
      changes: this.changes,
      is_a_victim: this.role === "victim",
    });
    if (!reply || reply.error) return;
    this.#offered = reply.is_a_search && !reply.card ? reply.offered : [];
    steadily(this.ruling.spacer, () => {
      const chips = reply.offered.map((name) =>
        button(name, () => this.#another(name), { ariaPressed: name.toLowerCase() === headOf(this.text) }),
      );
      refill($(".chips", this.root), chips, reply.more && el("small", {}, `and ${reply.more} more`));
      setText(
        $(".read", this.root),
        reply.card ? `Read as: ${reply.card.line}` : reply.is_a_search ? "Tap one, or type on." : reply.fault,
      );
      // After a mistake in one of the fields, they must stay, to mend it.
      const isAnother = headOf(this.text) !== this.head;
      if (reply.card || isAnother) $(".facts", this.root).disabled = !reply.card;
      if (reply.card) this.#fill(reply.card);
    });
  }

  #fill(card) {
    this.head = headOf(this.text);
    const isMonster = card.class?.value === "HD ";
    const nobody = { value: "", text: card.level ? "0-level" : "none" };
    choose(this.#field("race"), card.race ? menus.races : [], card.race ?? card.kind);
    choose(this.#field("class"), isMonster ? [] : [nobody, ...menus.classes], card.class ?? nobody);
    choose(this.#field("armor"), menus.armors, card.armor);
    this.#field("race").disabled = !card.race;
    this.#field("class").disabled = isMonster;
    setText($(".level", this.root), isMonster ? "Hit Dice" : "Level");
    this.#field("helmet").checked = card.helmet;
    this.#field("hp").placeholder = card.usual_hp ?? "";
    for (const name of ["level", "hp"]) {
      if (this.#field(name) !== document.activeElement) this.#field(name).value = card[name] ?? "";
    }
  }
}
