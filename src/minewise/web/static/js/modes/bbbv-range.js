/** @import {Usual3bv} from "#api" */
/** @typedef {[least: number, most: number]} Range */

const MOST_BARS = 40;

/**
 * The low, usual and high ranges of a size. The outer two are half as wide as the usual one, and lie beside it.
 * @param {Usual3bv} usual
 * @param {number} safe The size's safe squares, which no 3BV exceeds.
 * @returns {Range[]}
 */
export function suggestRanges({ least_3bv: least, most_3bv: most }, safe) {
  const reach = Math.ceil((most - least + 1) / 2);
  // A board with a 3BV of 1 is won by its first open.
  const within = (/** @type {number} */ bbbv) => Math.min(safe, Math.max(Math.min(2, least), bbbv));
  return [
    [within(least - reach), within(least - 1)],
    [least, most],
    [within(most + 1), within(most + reach)],
  ];
}

/**
 * A bar chart of the sample, whose bars are equally wide.
 * @param {Usual3bv["boards"]} boards
 * @param {Range} span What it must cover.
 * @returns {{least: number, most: number, share: number}[]} A share is of the tallest bar.
 */
export function chartOf(boards, [first, last]) {
  const step = Math.ceil((last - first + 1) / MOST_BARS);
  const counts = Array(Math.ceil((last - first + 1) / step)).fill(0);
  for (const [bbbv, count] of Object.entries(boards)) {
    const bar = Math.floor((Number(bbbv) - first) / step);
    if (bar in counts) counts[bar] += count;
  }
  return counts.map((count, bar) => {
    const least = first + bar * step;
    return { least, most: least + step - 1, share: count / Math.max(...counts) };
  });
}
