/** A review in words: its figures, what is said of a move, and the list of key moments. */
/** @import {ReplayFrames, Hesitation, JudgedMove} from "#api" */
/** @import {Rotation} from "../draw/rotation.js" */
import { find, make, write } from "../lib/dom.js";
import { percent, tenths } from "../lib/numbers.js";
import { textOf } from "./wording.js";

/** @typedef {JudgedMove | Hesitation} Remark */

/** The most moves listed. The review builds no more proofs, and a longer list helps nobody. */
const MOST_MOMENTS = 50;
/** How many are key moments. All are listed with where the time went. */
const MOST_HESITATIONS = 3;

/** @param {JudgedMove} move */
const nameOf = (move) => move.judgement.replace("_", " ");

/** @param {JudgedMove} move */
export const introduce = (move) => `Next comes a ${nameOf(move)}, with a risk of ${percent(move.risk ?? 0)}.`;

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
 * @param {Rotation} rotation
 * @param {(remark: Remark) => void} onChoose
 */
export function drawMoments(root, { review }, rotation, onChoose) {
  const notable = review.moves.filter((move) => move.judgement !== "proved_safe").slice(-MOST_MOMENTS);
  const moments = [
    ...notable.map((move) => ({
      remark: move,
      kind: move.is_mistake ? "mistake" : "guess",
      name: nameOf(move),
    })),
    ...review.hesitations.slice(0, MOST_HESITATIONS).map((remark) => ({
      remark,
      kind: "wait",
      name: `${tenths(remark.duration_ms)} hesitation`,
    })),
  ].sort((a, b) => a.remark.index - b.remark.index);
  const items = moments.map(({ remark, kind, name }) => {
    const button = make("button", { className: kind, onclick: () => onChoose(remark) });
    button.append(make("b", {}, name), ` at ${tenths(remark.clock_ms)}`);
    button.append(make("small", {}, textOf(remark.words, rotation)));
    return make("li", {}, button);
  });
  find("#moments", root).replaceChildren(...items);
  find("#no-moments", root).hidden = moments.length > 0;
  return moments.map(({ remark, kind }) => ({ clock: remark.clock_ms, kind }));
}
