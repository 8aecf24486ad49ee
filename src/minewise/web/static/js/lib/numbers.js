/** Amounts as a person reads them. `counted`, `ordinal` and `percent` agree with `minewise/text/numbers.py`. */

const GROUPED = new Intl.NumberFormat("en");

/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${GROUPED.format(count)} ${Math.abs(count) === 1 ? noun : plural}`;

/** @param {number} place */
export function ordinal(place) {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return GROUPED.format(place) + ((!isTeen && ["st", "nd", "rd"][(place % 10) - 1]) || "th");
}

/** @type {(share: number) => number} Rounded half up, but never to a 0 or a 100 that it is not. */
export const wholePercent = (share) =>
  share > 0 && share < 1 ? clamp(Math.round(share * 100), 1, 99) : Math.round(share * 100);

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.01) return "under 1%";
  return share > 0.99 && share < 1 ? "over 99%" : `${wholePercent(share)}%`;
}

/** @param {number} ms */
export const seconds = (ms) => `${(ms / 1000).toFixed(3)}\xa0s`;

/** @param {number} ms */
export const tenths = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** @param {number[]} parts */
export const twoDigits = (...parts) => parts.map((part) => `${part}`.padStart(2, "0"));

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${twoDigits(seconds % 60)}`;

/** A local date, as 2026-12-25. */
export const dayOf = (date = new Date()) =>
  twoDigits(date.getFullYear(), date.getMonth() + 1, date.getDate()).join("-");

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
