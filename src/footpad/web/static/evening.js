// The evening's rulings and its rounds, in the browser's storage. Every change reads them afresh,
// since another tab may have written, and can be undone.
import { kept } from "./dom.js";

const [LOG, ROUNDS] = ["footpad-log", "footpad-rounds"];
const MOST_ENTRIES = 200;
const undoable = [];

export const unitOf = (sleeper) => sleeper.unit ?? "round";
export const isAsleep = (entry) => entry.sleeper?.rounds > 0;

/** Newest first. An entry of the first release has no `id`, and gets one from its place. */
export function entries() {
  const stored = kept.get(LOG, []);
  const list = Array.isArray(stored) ? stored.filter((entry) => entry?.headline) : [];
  return list.map((entry, index) => ({ id: `old ${list.length - index}`, ...entry }));
}

/** How many have passed, of each unit. */
export const rounds = () => ({ round: 0, "combat round": 0, ...kept.get(ROUNDS, {}) });

export const lastChange = () => undoable.at(-1);

function store(list, passed) {
  const isKept = kept.set(
    LOG,
    list.filter((entry, index) => index < MOST_ENTRIES || isAsleep(entry)),
  );
  kept.set(ROUNDS, passed);
  dispatchEvent(new CustomEvent("evening", { detail: { isKept } }));
}

/** `edit` is given the entries and the rounds to change, and returns what to say, if it can be undone. */
export function change(edit) {
  const [before, passedBefore] = [entries(), rounds()];
  const [list, passed] = [structuredClone(before), { ...passedBefore }];
  const said = edit(list, passed);
  const now = new Map(list.map((entry) => [entry.id, JSON.stringify(entry)]));
  const touched = before.filter((entry) => now.get(entry.id) !== JSON.stringify(entry));
  const moved = Object.keys(passed).map((unit) => [unit, passed[unit] - passedBefore[unit]]);
  if (said) undoable.push({ said, touched, moved, order: before.map((entry) => entry.id) });
  store(list, passed);
}

/** Put back only what the last change touched. What has been logged since stays. */
export function undo() {
  const { touched, moved, order } = undoable.pop();
  const byId = new Map([...entries(), ...touched].map((entry) => [entry.id, entry]));
  const passed = rounds();
  for (const [unit, by] of moved) passed[unit] = Math.max(passed[unit] - by, 0);
  store(
    [...byId.values()].toSorted((a, b) => order.indexOf(a.id) - order.indexOf(b.id)),
    passed,
  );
}

addEventListener("storage", () => dispatchEvent(new CustomEvent("evening", { detail: { isKept: true } })));
