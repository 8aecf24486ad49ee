/** Rated puzzles, one after another, near the player's level. */
/** @import {PuzzleView, Theme} from "#api" */
/** @import {Activity, Training} from "./types.js" */
import { make } from "../lib/dom.js";
import { tenths } from "../lib/numbers.js";

/** How far from the player's rating to aim. `tests/training/simulated.py` chooses in the same way. */
const SPREAD = 100;
const NEAR_ENOUGH = 100;
/** Makes another theme the likelier choice, so that the last puzzle does not give this one away. */
const REPEAT_COST = 150;

/**
 * @param {Training} training
 * @param {number} aim A rating.
 * @param {Theme | undefined} last
 * @param {number} [enough] How far from the aim a puzzle in stock may be, before the server is asked.
 */
export function takeNear({ stock, standing }, aim, last, enough) {
  /** @type {(theme: Theme, rating: number) => number} */
  const cost = (theme, rating) => Math.abs(rating - aim) + (theme === last ? REPEAT_COST : 0);
  const [nearest] = [...standing().themes].sort((a, b) => cost(a.theme, a.level) - cost(b.theme, b.level));
  const allowed = enough && enough + cost(nearest.theme, nearest.level);
  return stock.take((puzzle) => cost(puzzle.theme, puzzle.rating), nearest.theme, allowed);
}

/** @type {(rating: number, settled: boolean) => string} */
export const showRating = (rating, settled) => `${rating}${settled ? "" : "?"}`;

/** @type {Activity} */
export async function playRated(drill, training, subject) {
  const { records, stock, standing, titleOf } = training;
  const only = standing().themes.find(({ theme }) => theme === subject)?.theme;
  /** @type {PuzzleView | undefined} */
  let puzzle;

  function showScore(change = 0) {
    const { rating, is_settled: settled } = standing();
    const className = `change ${change > 0 ? "good" : "bad"}`;
    drill.score(
      change ? make("small", { className }, `${change > 0 ? "+" : "−"}${Math.abs(change)} `) : "",
      make("small", {}, "Rating "),
      make("b", {}, showRating(rating, settled)),
    );
  }

  function take() {
    const aim = standing().rating + SPREAD * (2 * Math.random() - 1);
    if (!only) return takeNear(training, aim, puzzle?.theme, NEAR_ENOUGH);
    return stock.take(({ theme, rating }) => (theme === only ? Math.abs(rating - aim) : Infinity), only);
  }

  const name = (detail = "") => drill.name(only ? titleOf(only) : "Puzzles", detail);
  let [shown, isOffline] = [standing(), false];
  // Results that waited for the server are rated at any moment, also in the middle of a later puzzle.
  records.onChange = () => {
    // They are sent one at a time, and their change is shown whole.
    if (records.unsent.length) return;
    const before = shown;
    shown = standing();
    if (shown.puzzles !== before.puzzles) showScore(shown.rating - before.rating);
    if (isOffline) name();
  };

  name();
  showScore();
  for (;;) {
    puzzle = await drill.obtain(take);
    const { theme, estimate, rating } = puzzle;
    isOffline = records.unsent.length > 1;
    name(isOffline ? "Offline: your rating will catch up" : "");
    const attempt = await drill.ask(puzzle);
    isOffline = false;
    name(only ? `Difficulty ${rating}` : `${titleOf(theme)}, difficulty ${rating}`);
    // The last puzzle's change must not pass for this one's while the server is away.
    showScore();
    records.add({ kind: "rated", theme, estimate, solved: attempt.solved });
    const { weakest } = standing();
    const offered = only || weakest === theme ? null : weakest;
    const praise = `That took ${tenths(attempt.ms)}.`;
    const advice = offered ? ` Your weakest idea is “${titleOf(offered)}”.` : "";
    const choice = await drill.conclude(attempt, praise + advice, "Next puzzle", offered && "Practise it");
    if (choice === "Practise it") return `rated/${offered}`;
  }
}
