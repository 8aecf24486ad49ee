/** The player's Dailies: the server's calendar, with what has been played on this device since. */
/** @import {Day} from "#api" */
/** @import {Store} from "./store.js" */
import { addDays } from "../lib/days.js";

/**
 * @typedef {"quick" | "full"} Kind
 * @typedef {{last: string, length: number, run: number}} Streak As in `modes/daily/streak.py`.
 */

export const DAYS_TO_EARN = 7;
/** @type {Kind[]} */
export const KINDS = ["quick", "full"];

/** @type {(kind: Kind, day: string) => string} */
export const slotOf = (kind, day) => (kind === "quick" ? `daily/quick/${day}` : `daily/${day}`);

/** @param {string} slot */
export const dayIn = (slot) => slot.slice(slot.lastIndexOf("/") + 1);

/** @type {(kept: string[]) => Map<string, Streak>} The streak after each day that was kept or is forgiven. */
export function traceStreaks(kept) {
  /** @type {Map<string, Streak>} */
  const streaks = new Map();
  for (const last of [...new Set(kept)].sort()) {
    const eve = addDays(last, -1);
    const before = streaks.get(eve);
    const streak = {
      last,
      length: (before?.length ?? 0) + 1,
      run: before?.last === eve ? before.run + 1 : 1,
    };
    streaks.set(last, streak);
    if (streak.run >= DAYS_TO_EARN) streaks.set(addDays(last, 1), streak);
  }
  return streaks;
}

/** @type {(streaks: Map<string, Streak>, today: string) => Streak | undefined} The one that is alive. */
export const streakOn = (streaks, today) =>
  [1, 0, -1]
    .flatMap((ahead) => streaks.get(addDays(today, ahead)) ?? [])
    .sort((a, b) => b.length - a.length)[0];

export class Dailies {
  /** @type {Map<string, Partial<Day>>} By slot. */
  played = new Map();

  /** @param {Store} store */
  constructor({ client, data, cleared, waiting }) {
    // An earlier release's store has only the full boards' days.
    const { days, quick_days = {}, boards = {} } = data.hubs.daily;
    this.boards = boards;
    this.waiting = waiting.map(({ slot }) => slot);
    /** @type {(slot: string, news: Partial<Day>) => unknown} */
    const note = (slot, news) =>
      slot.startsWith("daily/") && this.played.set(slot, { ...this.played.get(slot), ...news });
    for (const [day, record] of Object.entries(days)) note(slotOf("full", day), record);
    for (const [day, record] of Object.entries(quick_days)) note(slotOf("quick", day), record);
    for (const key of client.listLocal("attempts:"))
      note(key.slice("attempts:".length), { attempts: client.readLocal(key) });
    for (const [slot, began] of Object.entries(cleared))
      note(slot, { cleared: true, ...(slot.endsWith(began) && { on_the_day: true }) });
    this.kept = [...this.played].flatMap(([slot, { on_the_day }]) => (on_the_day ? dayIn(slot) : [])).sort();
    this.streaks = traceStreaks(this.kept);
  }

  /** @type {(kind: Kind, day: string) => boolean} */
  isCleared = (kind, day) => !!this.played.get(slotOf(kind, day))?.cleared;

  /**
   * The board to lead with: one that is under way, or the kind that the player last cleared, or the quick one.
   * @param {string} today
   * @returns {Kind}
   */
  suggest(today) {
    const last = this.kept.at(-1);
    const usual = last && !this.isCleared("quick", last) ? "full" : "quick";
    return KINDS.find((kind) => this.waiting.includes(slotOf(kind, today))) ?? usual;
  }

  /** @type {(slot: string) => string} Empty for a day beyond those that the device holds. */
  difficultyOf = (slot) => (this.boards[slot]?.grade ?? "").replace(/^./, (first) => first.toUpperCase());
}
