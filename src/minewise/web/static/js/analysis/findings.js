/** What an analysis comes to: the squares that it settles, and the notes that show them. */
/** @import {Analysis, Hint} from "#api" */
/** @import {Note, Notes} from "../draw/grid.js" */
/** @import {Place} from "../lib/types.js" */
/** @import {Draft} from "./draft.js" */
import { markNote, noteAt, oddsNotes } from "../coach/notes.js";
import { Rotation } from "../draw/rotation.js";
import { FLAG, isOpen } from "../lib/symbols.js";
import { doubtsOf, HIDDEN, heightOf } from "./draft.js";

/** @typedef {{safe: number[], mines: number[]}} Findings The mines are those that have no flag yet. */

const IF_WHOLE = {
  safe: { name: "if-safe", words: "safe only if this is the whole board" },
  mines: { name: "if-mine", words: "a mine only if this is the whole board" },
};

/** @type {(analysis: Partial<Analysis>, draft: Draft) => (number | null)[]} Each square's chance of a mine. */
function chancesOf({ odds, certain }, { cells, unsure }) {
  const chances = (odds ?? certain ?? []).flat();
  for (const square of unsure) chances[square] = null;
  return cells.map((symbol, square) =>
    symbol === HIDDEN || isOpen(symbol) ? null : (chances[square] ?? null),
  );
}

/** @type {(analysis: Partial<Analysis>, draft: Draft) => Findings} */
export function findingsOf(analysis, draft) {
  const chances = chancesOf(analysis, draft);
  /** @param {number} certain */
  const having = (certain) => chances.flatMap((chance, square) => (chance === certain ? square : []));
  return { safe: having(0), mines: having(1).filter((square) => draft.cells[square] !== FLAG) };
}

/** @type {(analysis: Partial<Analysis>, draft: Draft) => Findings} What only a whole board adds. */
export function findingsIfWhole(analysis, draft) {
  const always = chancesOf(analysis, draft);
  const { safe, mines } = findingsOf(analysis.if_whole ?? {}, draft);
  /** @param {number} square */
  const isNew = (square) => always[square] === null;
  return { safe: safe.filter(isNew), mines: mines.filter(isNew) };
}

/** @type {(analysis: Partial<Analysis>, draft: Draft) => Hint | null} */
export function hintOf(analysis, draft) {
  const { hint = null } = analysis;
  // Settling a doubt may prove a square safe, so no guess is offered before that.
  const mayBeSpared = doubtsOf(draft).length || findingsIfWhole(analysis, draft).safe.length;
  return hint?.steps.at(-1)?.guess && mayBeSpared ? null : hint;
}

/** @type {(draft: Draft) => (square: number) => boolean} */
function touchingANumber(draft) {
  const rotation = new Rotation(draft.width, heightOf(draft), false);
  return (square) => rotation.around(square).some((other) => other >= 0 && isOpen(draft.cells[other]));
}

/** @type {(analysis: Partial<Analysis>, draft: Draft) => number | undefined} The odds far from every number. */
export function findOddsElsewhere(analysis, draft) {
  const touches = touchingANumber(draft);
  const chances = chancesOf(analysis, draft).filter(
    (chance, square) => chance && chance < 1 && !touches(square),
  );
  return chances[0] ?? undefined;
}

/**
 * The notes on the squares in view. Odds go only beside numbers, since they are the same everywhere else.
 * @param {Partial<Analysis>} analysis
 * @param {Draft} draft
 * @param {Notes} argument The notes of the proof's step.
 * @param {boolean} withOdds
 * @returns {Notes}
 */
export function notesOf(analysis, draft, argument, withOdds) {
  const touches = touchingANumber(draft);
  const shown = chancesOf(analysis, draft).map((chance, square) => {
    if (chance === 1) return draft.cells[square] === FLAG ? null : chance;
    return chance === 0 || (withOdds && touches(square)) ? chance : null;
  });
  const ifWhole = findingsIfWhole(analysis, draft);
  const { fault_square: fault } = analysis;
  /** @type {(kind: keyof Findings) => Notes} */
  const onlyIfWhole = (kind) => ifWhole[kind].map((square) => [square, IF_WHOLE[kind]]);
  return [
    ...oddsNotes([shown], draft.cells, argument),
    ...onlyIfWhole("safe"),
    ...onlyIfWhole("mines"),
    ...noteAt(fault ? [fault] : [], draft.width, markNote("fault")),
  ];
}

/**
 * Parts the notes on the squares in view from those on the squares just beyond a cut.
 * @param {Draft} draft
 * @param {(width: number) => Notes} notesIn Gives notes whose squares are numbered in rows of that width.
 * @returns {{inView: Notes, beyond: [Place, Note][]}}
 */
export function splitAtEdges(draft, notesIn) {
  // In rows that are two squares wider, the columns -1 and `width` have numbers of their own.
  const [{ width }, height, stride] = [draft, heightOf(draft), draft.width + 2];
  /** @type {ReturnType<typeof splitAtEdges>} */
  const parts = { inView: [], beyond: [] };
  for (const [number, note] of notesIn(stride)) {
    const y = Math.floor((number + 1) / stride);
    const x = number - y * stride;
    if (x >= 0 && x < width && y >= 0 && y < height) parts.inView.push([y * width + x, note]);
    else parts.beyond.push([[x, y], note]);
  }
  return parts;
}
