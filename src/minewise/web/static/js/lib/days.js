/** Dates of the player's calendar, written as 2026-12-25. */
import { dayOf } from "./numbers.js";

const DAY_MS = 86_400_000;

/** @type {(day: string, count: number) => string} Counted in UTC, whose days are all as long. */
export const addDays = (day, count) => new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);

/** @param {() => void} act Called when the date changes. It polls, since a sleeping device stops a long timer. */
export function onNewDay(act) {
  let day = dayOf();
  setInterval(() => {
    if (day === dayOf()) return;
    day = dayOf();
    act();
  }, 1000);
}
