// The evening, as a list of events in the browser's storage. All else is worked out from that list, so
// every tab, a reload and Undo agree.
/** @import { Sleeper } from "./types.js" */
import { kept } from "./dom.js";

/**
 * @typedef {{ headline: string, subtitle: string, text: string, sleeper: Sleeper | null }} Verdict
 * @typedef {{ type: "began" | "closed" | "woke" | "removed", ruling: string }
 *   | { type: "ruled", ruling: string } & Verdict
 *   | { type: "passed", unit: string, count: number }
 *   | { type: "cleared" } | { type: "restored", events: Event[] } | { type: "undone", event: string }} Happening
 * @typedef {Happening & { id: string }} Event
 * @typedef {Omit<Verdict, "sleeper"> & { id: string, sleeper?: { name: string, unit: string, wakes: number } }} Entry
 */

const KEY = "footpad-evening";
const MAX_ENTRIES = 200;
const MAX_EVENTS = 600; // Past this, the older half is summed up, and can no longer be undone.

export const newId = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** @param {number} number @param {string} unit */
export const counted = (number, unit) => `${number} ${unit}${number === 1 ? "" : "s"}`;

class Evening {
  /** How many have passed. Combat rounds are shorter, and are counted apart. @type {Record<string, number>} */
  rounds = { round: 0, "combat round": 0 };
  /** By ruling, the oldest first. @type {Map<string, Entry>} */
  entries = new Map();
  /** The rulings that were begun here, and that a correction may still change. @type {Set<string>} */
  open = new Set();
  /** @type {Set<string>} */
  closed = new Set();
  /** The last event that can be undone. @type {{ id: string, said: string, isOfTheLog: boolean } | null} */
  last = null;

  /** @param {Event[]} events @param {Event[]} [all] These say which have been undone. */
  constructor(events, all = events) {
    const undone = new Set(all.map((each) => each.type === "undone" && each.event));
    for (const event of events) {
      this.#close(event); // Undo reopens nothing.
      const said = !undone.has(event.id) && this.#apply(event);
      if (said && event.id)
        this.last = {
          id: event.id,
          said,
          isOfTheLog: ["removed", "cleared", "restored"].includes(event.type),
        };
    }
  }

  /** @param {Entry} entry */
  roundsLeft = ({ sleeper }) => (sleeper ? Math.max(sleeper.wakes - this.rounds[sleeper.unit], 0) : 0);

  /** @param {string} [unit] */
  asleep = (unit) =>
    [...this.entries.values()].filter(
      (each) => this.roundsLeft(each) && (!unit || each.sleeper?.unit === unit),
    );

  /** The latest, and every sleeper; the oldest first. */
  shown = () =>
    [...this.entries.values()].filter(
      (each, at) => at >= this.entries.size - MAX_ENTRIES || this.roundsLeft(each),
    );

  /** @param {Event} event */
  #close(event) {
    const isOfAll = ["began", "passed", "cleared", "restored"].includes(event.type);
    const own = event.type !== "ruled" && "ruling" in event ? event.ruling : "";
    for (const id of this.open) {
      if (isOfAll ? this.entries.has(id) : id === own) {
        this.open.delete(id);
        this.closed.add(id);
      }
    }
  }

  /** @param {Event} event @returns {string | undefined} What to say, if it can be undone. */
  #apply(event) {
    const entry = "ruling" in event ? this.entries.get(event.ruling) : undefined;
    if (event.type === "began") this.open.add(event.ruling);
    if (event.type === "ruled") this.#log(event);
    if (event.type === "passed") {
      const sleepers = this.asleep(event.unit);
      this.rounds[event.unit] += event.count;
      const woken = sleepers
        .filter((each) => !this.roundsLeft(each))
        .map((each) => ` ${each.sleeper?.name} woke.`);
      return `${counted(event.count, event.unit)} passed.${woken.join("")}`;
    }
    if (event.type === "woke" && entry?.sleeper) {
      entry.sleeper.wakes = 0;
      return `${entry.sleeper.name} was woken.`;
    }
    if (event.type === "removed" && entry) {
      this.entries.delete(entry.id);
      return `Removed: ${entry.headline}`;
    }
    if (event.type === "cleared" || event.type === "restored") {
      this.entries.clear();
      for (const unit of Object.keys(this.rounds)) this.rounds[unit] = 0;
      if (event.type === "cleared") return "The log was cleared.";
      for (const each of event.events) this.#apply(each);
      return "The log was restored from a backup.";
    }
    return undefined;
  }

  /** One ruling is one entry, however often it is corrected. @param {{ ruling: string } & Verdict} event */
  #log({ ruling: id, headline, subtitle, text, sleeper }) {
    const taken = this.asleep().map((each) => each.id !== id && each.sleeper?.name);
    /** @type {Entry} */
    const entry = { id, headline, subtitle, text };
    if (sleeper) {
      let name = sleeper.name;
      for (let number = 2; taken.includes(name); number += 1) name = `${sleeper.name} (${number})`;
      entry.sleeper = { name, unit: sleeper.unit, wakes: this.rounds[sleeper.unit] + sleeper.rounds };
    }
    this.entries.set(id, entry);
    if (!this.open.has(id)) this.closed.add(id);
  }
}

/**
 * The fewest events that give these rounds and rulings, none of which can be undone.
 * @param {Record<string, number>} rounds @param {({ id: string } & Verdict)[]} rulings @returns {Event[]}
 */
function summary(rounds, rulings) {
  return [
    ...Object.entries(rounds).map(([unit, count]) => ({ id: "", type: "passed", unit, count })),
    ...rulings.map(({ id, ...verdict }) => ({ ...verdict, id: "", type: "ruled", ruling: id })),
  ].map((each) => /** @type {Event} */ (each));
}

/** The first two releases kept a list of entries, the newest first, and counted their rounds down. */
function releasedLog() {
  const stored = kept.get("footpad-log", []);
  const rulings = (Array.isArray(stored) ? stored : [])
    .filter((entry) => entry?.headline)
    .toReversed()
    .map((entry, at) => ({
      id: `old ${at}`,
      ...entry,
      sleeper: entry.sleeper && { unit: "round", ...entry.sleeper },
    }));
  return summary(kept.get("footpad-rounds", {}), rulings);
}

/** @returns {Event[]} */
export function events() {
  const stored = kept.get(KEY, null);
  return Array.isArray(stored) ? stored : releasedLog();
}

export const evening = () => new Evening(events());

/** @param {Evening} past */
function summed(past) {
  const rulings = past.shown().map((entry) => ({
    ...entry,
    sleeper: entry.sleeper ? { ...entry.sleeper, rounds: past.roundsLeft(entry) } : null,
  }));
  return summary(past.rounds, rulings);
}

/** @param {Event[]} all */
const shortened = (all) => [
  ...summed(new Evening(all.slice(0, -MAX_EVENTS / 2), all)),
  ...all.slice(-MAX_EVENTS / 2),
];

/**
 * Take a backup's events if there is no log here, or to `replace` it. Undo brings a replaced log back.
 * @param {string} text @param {boolean} replace @returns {"same" | "restored" | "differs"}
 */
export function restoreEvening(text, replace) {
  const [here, ids] = [evening(), new Set(events().map(({ id }) => id))];
  let theirs;
  try {
    theirs = new Evening(JSON.parse(text));
    if (JSON.parse(text).every(({ id }) => id && ids.has(id))) return "same";
  } catch {
    return "same"; // It holds nothing that can be shown.
  }
  if (!theirs.entries.size || JSON.stringify(theirs.shown()) === JSON.stringify(here.shown())) return "same";
  if (here.entries.size && !replace) return "differs";
  add({ type: "restored", events: summed(theirs) });
  return "restored";
}

/** Every change reads the list afresh, since another tab may have written. @param {Happening} happening */
export function add(happening) {
  const id = newId();
  const all = [...events(), { ...happening, id }];
  const isKept = kept.set(KEY, all.length > MAX_EVENTS ? shortened(all) : all);
  dispatchEvent(new CustomEvent("evening", { detail: { isKept } }));
  return id;
}

addEventListener("storage", () => dispatchEvent(new CustomEvent("evening", { detail: { isKept: true } })));
