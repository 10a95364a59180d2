// A creature's card. The creature is the one line in its box, and each field edits that line.
/** @import { Control, Reply } from "./types.js" */
import { call, latestOnly } from "./api.js";
import { $, $$, button, copyOf, el, option, refill, setText } from "./dom.js";
import { labelled, onCommit, showValue } from "./fields.js";
import { withoutOptionsOf } from "./question.js";
import { correct, inOrder, isOpen, startAfresh } from "./ruling.js";
import { get } from "./state.js";
import { steadily } from "./touch.js";

/** While this stays the same, it is the same creature. @param {string} text */
const headOf = (text) => text.trim().split(/[;\n]/)[0].trim().toLowerCase();

export class Card {
  #call = latestOnly();
  /** What Enter would choose. @type {string | undefined} */
  #found;

  /** @param {"thief" | "victim"} key Its line in the state. @param {string} label @param {HTMLElement} spacer */
  constructor(key, label, spacer) {
    this.key = key;
    this.spacer = spacer;
    this.root = el("fieldset", { className: "card" }, copyOf("#card"));
    this.box = Object.assign($("textarea", this.root), { ariaLabel: label });
    setText($("legend", this.root), label);
    this.box.addEventListener("input", () => this.#read());
    this.box.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !this.#found) return;
      event.preventDefault();
      this.#choose(this.#found);
    });
    onCommit(
      this.box,
      (text) => this.#typed(text),
      () => !isOpen(),
    );
    const clear = Object.assign($(".clear", this.root), { ariaLabel: `Clear the ${label.toLowerCase()}` });
    clear.onclick = () => {
      this.#choose("");
      this.box.focus();
    };
  }

  /** @param {string} text */
  #choose(text) {
    delete this.box.dataset.typing;
    this.box.value = text;
    inOrder(() => startAfresh({ ...withoutOptionsOf(this.key), [this.key]: text }));
  }

  /** @param {string} text */
  #typed(text) {
    setText($(".fault", this.root), "");
    if (headOf(text) === headOf(get(this.key))) return correct({ [this.key]: text }, this.key);
    return startAfresh({ ...withoutOptionsOf(this.key), [this.key]: text }, this.key);
  }

  /**
   * Change one fact in the line, or with no `key` add a whole piece. Call it `inOrder`.
   * @param {string} key @param {string} value @returns {Promise<string>} What is wrong, if anything.
   */
  async edit(key, value) {
    const { text, notes, error } = await call("edit", { text: get(this.key), key, value });
    setText($(".fault", this.root), error ?? notes.join(" "));
    if (!error) await correct({ [this.key]: text });
    if (!error) this.#read();
    return error ?? "";
  }

  show() {
    showValue(this.box, get(this.key));
    return this.#read();
  }

  async #read() {
    this.#found = undefined;
    const reply = await this.#call("creature", { text: this.box.value, is_a_victim: this.key === "victim" });
    if (reply && !reply.error) steadily(this.spacer, () => this.#draw(reply));
  }

  /** @param {Reply} reply */
  #draw({ offered, is_a_search, more, card, fault, choices = [] }) {
    if (is_a_search && !card) this.#found = offered[0];
    const chip = (/** @type {string} */ name) =>
      button(name, () => this.#choose(name), { ariaPressed: name.toLowerCase() === headOf(this.box.value) });
    refill($(".chips", this.root), (choices.length ? choices : offered).map(chip), more && el("small", {}, `and ${more} more`));
    const read = card?.line && `Read as: ${card.line}`;
    setText($(".read", this.root), card ? read : is_a_search ? "Tap one, or type on." : fault);
    $(".facts", this.root).disabled = !card;
    if (card) this.#fill(card.controls);
  }

  /** A field is made once, so that it is not taken from under the DM's finger. @param {Control[]} controls */
  #fill(controls) {
    const facts = $(".facts", this.root);
    for (const field of $$("[name]", facts)) {
      if (!controls.some(({ key }) => key === field.name)) field.parentElement.remove();
    }
    controls.forEach((control, place) => {
      if (!facts.elements[control.key]) {
        const [label, made] = labelled(control);
        onCommit(made, (value) => this.edit(control.key, value));
        facts.insertBefore(label, facts.children[place] ?? null);
      }
      const field = facts.elements[control.key];
      if (control.kind === "choice") refill(field, control.choices.map(option));
      if (control.kind === "text") field.placeholder = control.placeholder;
      showValue(field, control.value);
    });
  }
}
