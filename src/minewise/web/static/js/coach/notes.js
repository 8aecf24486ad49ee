/** Turns the coach's answers into notes on squares. */
/** @import {Step} from "#api" */
/** @import {Place} from "../lib/types.js" */
/** @import {Note, Notes} from "../draw/grid.js" */
import { wholePercent } from "../lib/numbers.js";
import { FLAG, isOpenable } from "../lib/symbols.js";

/** @typedef {Exclude<keyof Step, "words" | "text" | "guess" | "pattern">} Role */

const SAFE = { name: "found-safe", words: "proved safe" };
const MINE = { name: "found-mine", words: "proved mine" };

/** @type {Record<Role, Note>} */
const ROLES = {
  numbers: { name: "cited", words: "cited" },
  blue: { name: "blue", words: "blue" },
  orange: { name: "orange", words: "orange" },
  safe: { ...SAFE, name: "found-safe in-step" },
  mines: { ...MINE, name: "found-mine in-step" },
  given_safe: { name: "found-safe given in-step", words: "known safe" },
  given_mines: { name: "found-mine given in-step", words: "known mine" },
  supposed_safe: { name: "found-safe supposed", words: "supposed safe" },
  supposed_mines: { name: "found-mine supposed", words: "supposed mine" },
  unseen: { name: "out-of-view", words: "counted as covered" },
};

/** The odds at which the overlay's colour grows hotter. */
const HEATS = [0.1, 0.2, 0.3, 0.45, 0.65];

/** @type {(places: Place[], width: number, note: Note) => Notes} */
export const noteAt = (places, width, note) => places.map(([x, y]) => [y * width + x, note]);

/** @type {(step: Step, width: number) => Notes} */
export const stepNotes = (step, width) => [
  ...Object.entries(ROLES).flatMap(([role, note]) => noteAt(step[/** @type {Role} */ (role)], width, note)),
  ...noteAt(step.guess ? [step.guess] : [], width, { name: "answer", words: "best guess" }),
];

/**
 * The odds as notes. A figure is never rounded to 0 or 100, since certainty has its own signs.
 * @param {(number | null)[][]} odds
 * @param {string[]} cells Only covered squares get a figure, flagged or not.
 * @param {Notes} [argument] A hint's notes, whose signs and colours come first.
 * @returns {Notes}
 */
export function oddsNotes(odds, cells, argument = []) {
  /** @param {RegExp} kind */
  const having = (kind) =>
    new Set(argument.flatMap(([square, note]) => (kind.test(note.name) ? square : [])));
  const [taken, coloured] = [having(/found/), having(/blue|orange/)];
  /** @type {Notes} */
  const figures = odds.flat().flatMap((chance, square) => {
    if (chance === null || taken.has(square) || !(isOpenable(cells[square]) || cells[square] === FLAG))
      return [];
    const text = `${wholePercent(chance)}`;
    const heat = HEATS.filter((threshold) => chance >= threshold).length;
    const figure = {
      name: coloured.has(square) ? "odds" : `odds heat${heat}`,
      words: `${text}% chance of a mine`,
      text,
    };
    return [[square, chance === 0 ? SAFE : chance === 1 ? MINE : figure]];
  });
  return [...figures, ...argument];
}
