/** A review in words: its figures, what is said of a move, and the list of key moments. */
/** @import {ReplayFrames, Hesitation, JudgedMove} from "#api" */
/** @import {Rotation} from "../draw/rotation.js" */

import { textOf } from "../draw/wording.js";
import { find, make, write } from "../lib/dom.js";
import { percent, tenths } from "../lib/numbers.js";

/** @typedef {JudgedMove | Hesitation} Remark */

/** The most moves listed. The review builds no more proofs, and a longer list helps nobody. */
const MOST_MOMENTS = 50;
/** How many are key moments. All are listed with where the time went. */
const MOST_HESITATIONS = 3;

/** @type {Record<JudgedMove["judgement"], string>} */
const NAMES = {
  proved_safe: "A safe move",
  forced_guess: "A guess that was needed",
  needless_guess: "A guess that was not needed",
  blunder: "A mine that the numbers gave away",
  not_judged: "A move that could not be judged",
};

/** @param {JudgedMove} move */
const nameOf = (move) =>
  move.judgement === "forced_guess" && move.is_mistake ? "A poor guess" : NAMES[move.judgement];

/** @param {number} clock */
export const describeMoment = (clock) => (clock < 100 ? "at the start" : `${tenths(clock)} into the game`);

/** @param {JudgedMove} move */
function detailOf({ risk, wrong_flags: flags }) {
  if (flags.length) return "It trusted a wrong flag.";
  return risk && risk < 1 ? `Its chance of a mine was ${percent(risk)}.` : "";
}

/** @param {Remark} remark One that has a proof, which says the rest and ends on the conclusion. */
export function introduce(remark) {
  if ("duration_ms" in remark) return "This was the easiest move to find during the pause.";
  if (remark.wrong_flags.length) return "The next move presses a number beside a wrong flag.";
  return remark.judgement === "blunder"
    ? "The next move is a mistake."
    : "The next move is a guess, and none was needed.";
}

/**
 * @param {HTMLElement} root
 * @param {ReplayFrames} replay
 * @param {Rotation} rotation
 */
export function drawVerdict(root, { review }, rotation) {
  write(find("#verdict", root), textOf(review.words, rotation));
  write(find("#accuracy", root), review.accuracy === null ? "–" : percent(review.accuracy));
  write(find("#survival", root), percent(review.survival));
  // With no guess made, "100%" beside a loss would only puzzle.
  find(":has(> #survival)", root).hidden = review.survival === 1;
}

/**
 * Lists the guesses, mistakes and longest hesitations, and returns their marks for the timeline.
 * @param {HTMLElement} root
 * @param {ReplayFrames} replay
 * @param {(remark: Remark) => void} onChoose
 */
export function drawMoments(root, { review }, onChoose) {
  const notable = review.moves.filter((move) => move.judgement !== "proved_safe").slice(-MOST_MOMENTS);
  const moments = [
    ...notable.map((move) => ({
      remark: move,
      kind: move.is_mistake ? "mistake" : "guess",
      name: nameOf(move),
      detail: detailOf(move),
    })),
    ...review.hesitations.slice(0, MOST_HESITATIONS).map((remark) => ({
      remark,
      kind: "wait",
      name: `A pause of ${tenths(remark.duration_ms)}`,
      detail: remark.title,
    })),
  ].sort((a, b) => a.remark.index - b.remark.index);
  const items = moments.map(({ remark, kind, name, detail }) => {
    const button = make("button", { className: kind, onclick: () => onChoose(remark) });
    button.append(make("b", {}, name), `, ${describeMoment(remark.clock_ms)}`);
    button.append(make("small", {}, detail));
    return make("li", {}, button);
  });
  find("#moments", root).replaceChildren(...items);
  find("#no-moments", root).hidden = moments.length > 0;
  return moments.map(({ remark, kind }) => ({ clock: remark.clock_ms, kind }));
}
