// "Share": an address that gives the same odds to a reader whose cast is empty.
/** @import { RulingView, State } from "./core/state.js" */
import { copy } from "./core/device.js";
import { say } from "./core/screen.js";
import { call, inOrder } from "./core/server.js";
import { fragment, state } from "./core/state.js";
import { draft, playShown } from "./plan/draft.js";
import { throwOf } from "./rulings/dice.js";
import { ACTION_KEYS, ROLES, formOf, optionsOf, questionOf } from "./rulings/question.js";
import { draftBody } from "./workshop/draft.js";

/** @template T @param {{ reply?: T, error?: string }} answer */
function replyOf({ reply, error }) {
  if (!reply) throw new Error(error);
  return reply;
}

/** @param {RulingView} view @returns {Promise<Partial<State>>} */
async function ruling(view) {
  const question = questionOf(view);
  const { action, cards, options = {}, rules, switches } = question;
  const pocket = options.victim ? [{ text: String(options.victim) }] : [];
  const shared = replyOf(
    await call("share", { question, ruling_id: throwOf(view)?.id, cards: pocket, rules, switches }),
  );
  const people = ROLES[view].flatMap((role, index) => [
    [role, shared.lines[index]],
    [`${role}_choices`, {}],
  ]);
  const own = optionsOf(formOf(view));
  if (pocket.length) own.victim = shared.lines[cards.length];
  const held = throwOf(view);
  return {
    [ACTION_KEYS[view]]: action,
    ...Object.fromEntries(people),
    options: { [action]: own },
    rules: shared.rules,
    switches: shared.switches,
    throws: held?.dice.kept.length ? { [view]: { ...held, id: "", mode: "final" } } : {},
  };
}

/** @returns {Promise<Partial<State>>} */
async function plan() {
  const { data } = playShown()?.draft ?? draft();
  const shared = replyOf(await call("share", { plan: data }));
  return { plan: { data: shared.plan ?? {} }, plan_shown: "draft" };
}

/** @returns {Promise<Partial<State>>} */
async function workshop() {
  const { thieves, victims, aims } = replyOf(await call("workshop", draftBody()));
  const base = state.rule.base;
  const texts = [
    ...[...thieves, ...victims].map(({ text }) => text),
    ...aims.flatMap((aim) => [aim.thief, aim.victim]),
  ];
  const { lines, rules } = replyOf(
    await call("share", { cards: texts.map((text) => ({ text, is_stored: true })), rules: base }),
  );
  const line = (/** @type {string} */ text) => lines[texts.indexOf(text)];
  const spelledOut = {
    thieves: thieves.map(({ text }) => line(text)),
    victims: victims.map(({ text }) => line(text)),
    aims: aims.map((aim) => ({ ...aim, thief: line(aim.thief), victim: line(aim.victim) })),
  };
  return { rule: { ...state.rule, base: base && rules, mark: "", version: "", ...spelledOut } };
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
