// The Workshop's thieves, or its victims: each with its stats, and a box to find more.
import { call, latestOnly } from "./api.js";
import { draft, setUndoably } from "./draft.js";
import { $, button, el, refill, setText } from "./dom.js";
import { amend } from "./ruling.js";

export class Roster {
  #find = latestOnly();
  #shown = [];
  #found = null;

  constructor(root) {
    this.root = root;
    this.key = root.id;
    this.box = $("input", root);
    this.box.oninput = () => this.offer();
    $("form", root).onsubmit = (event) => {
      event.preventDefault();
      if (this.box.value.trim()) this.#add(this.#found ?? this.box.value.trim());
    };
  }

  texts = () => draft()[this.key] ?? this.#shown;
  /** The first thief is the one of every view. @returns {import("./types.js").Changes} */
  #changes = (texts) =>
    this.key === "thieves"
      ? { thief: texts[0], thieves: JSON.stringify(texts.slice(1)) }
      : { victims: JSON.stringify(texts) };
  #ask = (text) => ({ text, is_a_victim: this.key === "victims" });

  async #add(text) {
    const { fault, error } = await call("creature", this.#ask(text));
    setText($(".fault", this.root), fault ?? error ?? "");
    if (fault || error) return;
    this.box.value = "";
    amend(this.#changes([...new Set([...this.texts(), text])]));
    this.offer();
  }

  async offer() {
    this.#found = null;
    const reply = await this.#find("creature", this.#ask(this.box.value));
    if (!reply?.offered) return;
    if (reply.is_a_search && !reply.card) this.#found = reply.offered[0];
    refill(
      $(".chips", this.root),
      reply.offered.map((name) => button(name, () => this.#add(name), { ariaLabel: `Add ${name}` })),
    );
  }

  show(members) {
    this.#shown = members.map((each) => each.text);
    const item = ({ text, label, stats, notes }) => {
      const drop = () =>
        setUndoably(`Dropped ${label}.`, this.#changes(this.texts().filter((each) => each !== text)));
      const said = el(
        "div",
        {},
        el("b", {}, label),
        el("small", {}, stats),
        notes.map((note) => el("p", { className: "fault" }, note)),
      );
      const isNeeded = this.key === "thieves" && members.length === 1;
      return el(
        "li",
        {},
        said,
        !isNeeded && button("Drop", drop, { className: "quiet", ariaLabel: `Drop ${label}` }),
      );
    };
    refill($("ul", this.root), members.map(item));
    refill(
      $("datalist", this.root),
      this.#shown.map((value) => el("option", { value })),
    );
  }
}
