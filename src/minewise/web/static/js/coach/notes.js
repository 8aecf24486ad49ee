/** Turns the coach's answers into notes on squares. */
/** @import {Chip, Step, Wording} from "#api" */
/** @import {Place} from "../lib/types.js" */
/** @import {Note, Notes} from "../draw/grid.js" */
import { wholePercent } from "../lib/numbers.js";
import { FLAG, isOpenable } from "../lib/symbols.js";

/** @typedef {Chip["mark"]} Mark */

const SAFE = { name: "found-safe", words: "proved safe" };
const MINE = { name: "found-mine", words: "proved mine" };

/** @type {Partial<Record<Mark, string>>} What a screen reader hears of the marks that fill a covered square. */
const SIGNS = {
  safe: "proved safe",
  mine: "proved mine",
  known_safe: "known safe",
  known_mine: "known mine",
  supposed_safe: "supposed safe",
  supposed_mine: "supposed mine",
  guess: "best guess",
};

/** @type {Partial<Record<Mark, string>>} The same for the other marks, but for those on numbers. */
const FRAMES = {
  blue: "shared",
  orange: "shared, second group",
  rival: "safer guess",
  wrong_flag: "wrong",
  unseen: "counted as covered",
  fault: "at fault",
};

/** The odds at which the overlay's colour grows hotter. */
const HEATS = [0.1, 0.2, 0.3, 0.45, 0.65];

/** @type {(places: Place[], width: number, note: Note) => Notes} */
export const noteAt = (places, width, note) => places.map(([x, y]) => [y * width + x, note]);

/** @type {(mark: Mark) => Note} */
export function markNote(mark) {
  const sign = SIGNS[mark];
  return { name: sign ? `mark-${mark} sign` : `mark-${mark}`, words: sign ?? FRAMES[mark] ?? "clue" };
}

/** @type {(words: Wording, width: number) => Notes} Exactly the squares that the words point at. */
export function pointedNotes({ pointed }, width) {
  const chips = (pointed ?? []).flatMap((piece) => (typeof piece === "string" ? [] : piece));
  // A sentence may point at the same squares twice.
  const once = new Map(chips.map((chip) => [`${chip.mark} ${chip.squares}`, chip]));
  return [...once.values()].flatMap(({ mark, squares }) => noteAt(squares, width, markNote(mark)));
}

/** @type {(step: Step, width: number) => Notes} With a frame round what holds only under a supposition. */
export function stepNotes(step, width) {
  const notes = pointedNotes(step.words, width);
  /** @type {(places: Place[], note: Note, marked: RegExp) => Notes} */
  const besides = (places, note, marked) =>
    noteAt(places, width, note).filter(
      ([square]) => !notes.some(([at, { name = "" }]) => at === square && marked.test(name)),
    );
  return [
    ...notes,
    ...besides(
      [...step.supposed_safe, ...step.supposed_mines],
      { name: "supposed", words: "only supposed" },
      /supposed/,
    ),
    ...besides(step.unseen, markNote("unseen"), /unseen/),
  ];
}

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
    new Set(argument.flatMap(([square, note]) => (kind.test(note.name ?? "") ? square : [])));
  const [taken, coloured] = [having(/sign/), having(/blue|orange|rival/)];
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
