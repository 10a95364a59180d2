// "Share": an address that gives the same odds to a reader whose cast is empty.
/** @import { RulingView, State } from "./core/state.js" */
import { copy } from "./core/device.js";
import { say } from "./core/screen.js";
import { call, inOrder } from "./core/server.js";
import { fragment, newId, state } from "./core/state.js";
import { draft } from "./plan/draft.js";
import { throwOf } from "./rulings/dice.js";
import { ROLES, formOf, optionsOf, questionOf, stateOf } from "./rulings/question.js";
import { draftBody } from "./workshop/draft.js";

/** @template T @param {{ reply?: T, error?: string }} answer */
function replyOf({ reply, error }) {
  if (!reply) throw new Error(error);
  return reply;
}

/** @param {RulingView} view @returns {Promise<Partial<State>>} */
async function ruling(view) {
  const { action, cards, options = {}, rules, switches } = questionOf(view);
  const pocket = options.victim ? [{ text: String(options.victim) }] : [];
  const shared = replyOf(await call("share", { cards: [...cards, ...pocket], rules, switches }));
  const people = ROLES[view].flatMap((role, index) => [
    [role, shared.lines[index]],
    [`${role}_choices`, {}],
  ]);
  const own = {
    ...optionsOf(formOf(view)),
    ...(pocket.length > 0 && { victim: shared.lines[cards.length] }),
  };
  const held = throwOf(view);
  const dice = held?.dice.kept.length ? { ...held, id: "", mode: "final" } : null;
  return {
    ...stateOf(view),
    ...Object.fromEntries(people),
    options: { [action]: own },
    rules: shared.rules,
    switches: shared.switches,
    throw: dice,
  };
}

/** @returns {Promise<Partial<State>>} */
async function plan() {
  const shared = replyOf(await call("share", { plan: draft().tables }));
  return { plan: { tables: shared.plan ?? {}, id: newId() } };
}

/** @returns {Promise<Partial<State>>} */
async function workshop() {
  const { thieves, victims, aims } = replyOf(await call("workshop", draftBody()));
  const texts = [
    ...[...thieves, ...victims].map(({ text }) => text),
    ...aims.flatMap((aim) => [aim.thief, aim.victim]),
  ];
  const { lines, rules } = replyOf(
    await call("share", { cards: texts.map((text) => ({ text, is_stored: true })), rules: state.rule.base }),
  );
  const line = (/** @type {string} */ text) => lines[texts.indexOf(text)];
  const spelledOut = {
    thieves: thieves.map(({ text }) => line(text)),
    victims: victims.map(({ text }) => line(text)),
    aims: aims.map((aim) => ({ ...aim, thief: line(aim.thief), victim: line(aim.victim) })),
  };
  return { rule: { ...state.rule, base: rules, mark: "", version: "", ...spelledOut } };
}

/** @type {Record<string, () => Promise<Partial<State>>>} */
const PARTS = { blows: () => ruling("blows"), feats: () => ruling("feats"), plan, workshop };

export const canShare = () => state.view in PARTS;

/** @param {boolean} isAFile */
function howToUse(isAFile) {
  if (isAFile) return " Its reader puts it after the address of their own Footpad.";
  const isLocal = /^(localhost|\[.*\]|[\d.]+)$/.test(location.hostname);
  if (!isLocal) return "";
  return " It leads to this computer. For anyone else, put its part from # on after the address of their own Footpad.";
}

/** Call it within the tap. */
export async function share() {
  const { view } = state;
  // The query may hold the token that lets anyone change the cast, and a file's path is private.
  const isAFile = location.protocol === "file:";
  const base = isAFile ? "" : location.href.replace(/[?#].*/, "");
  const address = inOrder(PARTS[view]).then((some) => base + fragment({ ...some, view }));
  const isCopied = await copy(address.catch(() => ""));
  const text = `${isCopied ? "Copied" : "Copy this"}: an address with the stats and the rule in it.${howToUse(isAFile)}`;
  address.then(
    (whole) => say("share", { text, notes: [whole] }),
    (error) => say("share", `Nothing to share yet. ${error.message}`),
  );
}
