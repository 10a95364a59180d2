// The Workshop's thieves, or its victims: each with its stats, and a box to find more.
import { call, latestOnly } from "./api.js";
import { draft, setUndoably } from "./draft.js";
import { $, button, el, refill, setText } from "./dom.js";
import { set } from "./state.js";

export class Roster {
  #find = latestOnly();
  #shown = [];
  #found = null;

  constructor(root) {
    [this.root, this.key, this.box] = [root, root.id, $("input", root)];
    this.box.oninput = () => this.offer();
    $("form", root).onsubmit = (event) => {
      event.preventDefault();
      if (this.box.value.trim()) this.#add(this.#found ?? this.box.value.trim());
    };
  }

  texts = () => draft()[this.key] ?? this.#shown;
  #ask = (text) => ({ text, is_a_victim: this.key === "victims" });

  async #add(text) {
    const { fault, error } = await call("creature", this.#ask(text));
    setText($(".fault", this.root), fault ?? error ?? "");
    if (fault || error) return;
    this.box.value = "";
    set({ [this.key]: JSON.stringify([...new Set([...this.texts(), text])]) });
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
        setUndoably(`Dropped ${label}.`, {
          [this.key]: JSON.stringify(this.texts().filter((each) => each !== text)),
        });
      const said = el(
        "div",
        {},
        el("b", {}, label),
        el("small", {}, stats),
        notes.map((note) => el("p", { className: "fault" }, note)),
      );
      return el("li", {}, said, button("Drop", drop, { className: "quiet", ariaLabel: `Drop ${label}` }));
    };
    refill($("ul", this.root), members.map(item));
    refill(
      $("datalist", this.root),
      this.#shown.map((value) => el("option", { value })),
    );
  }
}
