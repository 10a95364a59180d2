// The dice on the table. Once thrown they are numbers in the address, and are never rolled again.
import { $, setText } from "./dom.js";
import { blank, get, reword, set } from "./state.js";

const KEYS = ["dice", "dice_for", "throw", "ask", "seed", "rolls"];
const random = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

const written = (dice) =>
  dice.map((die) => [die.name, die.dice, die.rolled, ...(die.given ? [] : ["auto"])].join(".")).join("*");

function thrown() {
  const parts = get("dice")
    .split("*")
    .map((die) => die.split("."));
  return parts
    .filter((die) => die[2])
    .map(([name, dice, rolled, auto]) => ({ name, dice, rolled: Number(rolled), given: !auto }));
}

/** `15`, or each die by itself: `4 5 6`, `4+5+6`. Null if those dice cannot show it. */
function total(text, { least: count, most }) {
  const sides = most / count;
  const words = text.trim().split(/\s*[\s+,]\s*/);
  if (!words.every((word) => /^\d+$/.test(word))) return null;
  const isOneDie = (word) => words.length === count && word === { 10: "0", 100: "00" }[sides];
  const faces = words.map((word) => (isOneDie(word) ? sides : Number(word)));
  if (faces.length === 1) return faces[0] >= count && faces[0] <= most ? faces[0] : null;
  const fits = faces.length === count && faces.every((face) => face >= 1 && face <= sides);
  return fits ? faces.reduce((sum, face) => sum + face) : null;
}

export class Dice {
  #next = null; // The die that is wanted. Null until the answer to the last is in, so none serves twice.
  #used = [];
  #isFinished = false;
  #unlogged = "";

  constructor(root, view) {
    [this.root, this.view, this.face] = [root, view, $(".die input", root)];
    const on = (name, act) => ($(`[data-do=${name}]`, root).onclick = act);
    on("roll", () => this.#throw({ ...blank(KEYS), throw: random(), seed: random() }));
    on("ask", () => this.#throw({ ...blank(KEYS), throw: random() }, ""));
    on("rest", () => this.#throw({ seed: random() }));
    on("back", () =>
      this.#throw({ dice: written(this.#used.slice(0, -1)) }, String(this.#used.at(-1).rolled)),
    );
    on("clear", () => {
      set(this.none());
      $("h2", root).focus({ preventScroll: true });
    });
    this.face.oninput = () => this.face.setCustomValidity("");
    $(".die", root).onsubmit = (event) => {
      event.preventDefault();
      if (this.#next && this.face.value.trim()) this.#enter(this.#next);
    };
  }

  get areOnTheTable() {
    return get("dice_for") === this.view;
  }

  /** The changes that take them away. */
  none = () => (this.areOnTheTable ? blank(KEYS) : {});

  /** A change of scene after the verdict begins another ruling. Before it, the dice stay. */
  unlessUnfinished = () => (this.#isFinished ? this.none() : {});

  /** The log must follow whatever comes of them next. */
  touch() {
    this.#unlogged = this.areOnTheTable ? get("throw") : "";
  }

  /** The name of this throw, if the log has yet to hear of it. */
  get unlogged() {
    return this.areOnTheTable && this.#unlogged === get("throw") ? this.#unlogged : "";
  }

  request() {
    if (!this.areOnTheTable) return { odds: true };
    return { dice: thrown(), rolls: get("rolls"), seed: get("seed") ? Number(get("seed")) : null };
  }

  #enter(next) {
    const rolled = total(this.face.value, next);
    if (rolled !== null)
      return this.#throw({ dice: written([...thrown(), { ...next, rolled, given: true }]) }, "");
    const each = next.least > 1 ? `, or each of the ${next.least} dice` : "";
    this.face.setCustomValidity(
      `${next.dice} gives ${next.least} to ${next.most}. Give that total${each}, before modifiers.`,
    );
    return this.face.reportValidity();
  }

  /** With `typed`, the box for a die stays open and holds that. */
  #throw(changes, typed = null) {
    [this.#next, this.#used, this.#isFinished] = [null, [], false];
    this.#unlogged = changes.throw ?? (get("throw") || random());
    set({ ...changes, throw: this.#unlogged, dice_for: this.view, ask: "1" });
    this.#offer(typed === null ? "done" : "asking");
    this.face.value = typed ?? "";
    this.face.setCustomValidity("");
    if (typed === null) $("h2", this.root).focus({ preventScroll: true });
    else this.face.focus({ preventScroll: true });
    if (typed) this.face.select();
  }

  #offer(stage) {
    const hadFocus = $(".die", this.root).contains(document.activeElement);
    this.root.dataset.stage = stage;
    // The verdict takes the focus, so that one more Enter does nothing.
    if (hadFocus && stage !== "asking") $("h2", this.root).focus({ preventScroll: true });
    $("[data-do=back]", this.root).disabled = !this.#used.length;
    setText($("[data-do=clear]", this.root), stage === "asking" ? "Cancel" : "New ruling");
    setText(
      $(".thrown", this.root),
      this.#used.length ? `Dice: ${this.#used.map((die) => die.rolled).join(", ")}` : "",
    );
    setText(
      $(".die span", this.root),
      this.#next ? `Your ${this.#next.name.replaceAll("_", " ")} roll, ${this.#next.dice}` : "Your next roll",
    );
  }

  show(reply) {
    const isRuled = this.areOnTheTable && "dice" in reply;
    if (isRuled && reply.allowed && (get("seed") || get("rolls"))) {
      reword({ dice: written([...reply.dice, ...reply.spare]), seed: "", rolls: "", ask: "1" });
    }
    [this.#next, this.#used] = [reply.next ?? null, isRuled ? reply.dice : []];
    if (!reply.error) this.#isFinished = isRuled && !reply.next && reply.allowed;
    const isLookUp = !reply.error && !("odds" in reply);
    const stage = reply.next || (reply.offline && this.root.dataset.stage === "asking") ? "asking" : "done";
    this.#offer(isLookUp ? "none" : this.areOnTheTable ? stage : "odds");
    for (const name of ["roll", "ask"])
      $(`[data-do=${name}]`, this.root).disabled = !reply.allowed && !reply.offline;
    if (isRuled && !reply.next) this.#unlogged = "";
  }
}
