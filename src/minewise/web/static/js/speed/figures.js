/** An ended game's figures, as the result and the review show them. */
/** @import {ClickCount, GameFigures, Rank} from "#api" */
import { make } from "../lib/dom.js";
import { counted, ordinal } from "../lib/numbers.js";

/** @type {(name: string, value: string | number | undefined, note?: string, title?: string) => HTMLElement} */
function tile(name, value, note = "", title = "") {
  const figure = make("dd", {}, `${value ?? "–"}`, ...(note ? [" ", make("small", {}, note)] : []));
  return make("div", { title }, make("dt", {}, name), figure);
}

/** @type {(name: string, clicks: ClickCount) => HTMLElement} */
const clickTile = (name, { count, wasted }) =>
  tile(
    wasted ? `${name} + wasted` : name,
    count - wasted,
    wasted ? `+\xa0${wasted}` : "",
    "A wasted click changed nothing.",
  );

/** @type {(rank: Rank, isWhole: boolean, isImported: boolean) => string} */
function describeRank({ counts, of, time, pace, ioe }, isWhole, isImported) {
  const places = `${ordinal(time)} by time, ${ordinal(pace)} by 3BV/s and ${ordinal(ioe)} by IOE`;
  /** @param {number} count */
  const wins = (count) => (isImported ? counted(count, "imported win") : `your ${counted(count, "win")}`);
  if (!counts) return `${isWhole ? "It" : "At this pace it"} would rank ${places}, beside ${wins(of - 1)}.`;
  if (of > 1) return `Of ${wins(of)}: ${places}.`;
  return isImported ? "The first imported win at this size." : "Your first win at this size.";
}

/**
 * @param {GameFigures} figures
 * @param {boolean} [isImported] Such a game may be anyone's, so it is not called the player's.
 * @returns {HTMLElement[]}
 */
export function drawFigures(figures, isImported = false) {
  const { "3bv": total, "3bv_solved": solved, estimated_ms: estimate, rank } = figures;
  const timed = [
    tile("3BV/s", figures["3bv_per_second"]?.toFixed(2), "", "Solved 3BV a second."),
    tile(
      "Est. time",
      estimate ? (estimate / 1000).toFixed(estimate < 1e5 ? 2 : 0) : undefined,
      estimate ? "s" : "",
      "The whole board, at this pace.",
    ),
  ];
  const tiles = [
    tile(
      "3BV solved",
      solved,
      `/\xa0${total}`,
      "3BV is the fewest clicks that clear the board without flags.",
    ),
    ...(figures.time_ms === null ? [] : timed),
    tile("IOE", figures.ioe?.toFixed(2), "", "Solved 3BV a click."),
    tile("ZiNi", figures.zini, "", "About the fewest clicks, with flags and chords."),
    tile("Human ZiNi", figures.human_zini, "", "The same, with every opening clicked first."),
    clickTile("Left", figures.left),
    clickTile("Right", figures.right),
    clickTile("Chord", figures.chord),
  ];
  return [
    make("dl", {}, ...tiles),
    ...(rank ? [make("p", {}, describeRank(rank, solved === total, isImported))] : []),
  ];
}
