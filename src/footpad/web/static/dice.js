// The buttons under a verdict, and the box for the players' dice.
/** @import { Reply, Thrown } from "./types.js" */
import { $, setText } from "./dom.js";
import { newId } from "./evening.js";
import { begin, enter, hasDice, inOrder, isOpen, rollTheRest, startAfresh, takeBack } from "./ruling.js";

export class Dice {
  /** @type {Reply} */
  #reply = {};

  /** @param {HTMLElement} root @param {string} view */
  constructor(root, view) {
    this.root = root;
    this.view = view;
    this.box = $(".die input", root);
    /** @param {string} name @param {"asking" | "done" | "odds"} stage @param {() => void} act */
    const on = (name, stage, act) => {
      $(`[data-do=${name}]`, root).onclick = () => {
        this.box.value = "";
        this.#complain("");
        this.#offer(stage);
        (stage === "asking" ? this.box : $("h2", root)).focus({ preventScroll: true });
        act();
      };
    };
    on("roll", "done", () => begin(view, newId()));
    on("ask", "asking", () => begin(view, ""));
    on("rest", "done", () => rollTheRest(view));
    on("clear", "odds", () => inOrder(() => startAfresh({})));
    on("back", "asking", () => {
      this.box.value = this.#used.at(-1)?.rolled ?? "";
      this.box.select();
      takeBack(view, this.#used.length - 1);
    });
    this.box.oninput = () => this.box.setCustomValidity("");
    $(".die", root).onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#enter(this.box.value.trim());
    };
    addEventListener("evening", () => this.#offerToChange());
  }

  /** @returns {Thrown[]} */
  get #used() {
    return (hasDice(this.view) && this.#reply.dice) || [];
  }

  /** @param {string} text */
  #enter(text) {
    if (!text) return;
    this.box.value = "";
    this.#complain("");
    const skipped = (/** @type {string} */ die) =>
      this.#complain(`${$(".wrong-die", this.root).textContent} "${die}" was not used.`);
    enter(this.view, text, skipped);
  }

  /** @param {string} words */
  #complain(words) {
    setText($(".wrong-die", this.root), words);
  }

  #offerToChange() {
    $("[data-do=back]", this.root).disabled = !(this.#used.length && isOpen());
  }

  /** @param {string} stage */
  #offer(stage) {
    const hadFocus = $(".die", this.root).contains(document.activeElement);
    this.root.dataset.stage = stage;
    // The verdict takes the focus, so that one more Enter does nothing.
    if (hadFocus && stage !== "asking") $("h2", this.root).focus({ preventScroll: true });
    setText($("[data-do=clear]", this.root), stage === "asking" ? "Cancel" : "New ruling");
  }

  /** @param {Reply} reply @param {boolean} takesDice */
  show(reply, takesDice) {
    this.#reply = reply;
    const { next, rejected, offline, allowed } = reply;
    const isAsking = next || (offline && this.root.dataset.stage === "asking");
    this.#offer(!takesDice ? "none" : !hasDice(this.view) ? "odds" : isAsking ? "asking" : "done");
    this.#offerToChange();
    for (const name of ["roll", "ask"]) $(`[data-do=${name}]`, this.root).disabled = !allowed && !offline;
    const rolled = this.#used.map((die) => die.rolled).join(", ");
    setText($(".thrown", this.root), rolled && `Dice: ${rolled}`);
    const wanted = next ? `Your ${next.name.replaceAll("_", " ")} roll, ${next.dice}` : "Your next roll";
    setText($(".die span", this.root), wanted);
    if (!rejected) return;
    this.#complain(rejected.why);
    if (this.box.value) return;
    this.box.value = rejected.text;
    this.box.setCustomValidity(rejected.why);
    this.box.select();
  }
}
