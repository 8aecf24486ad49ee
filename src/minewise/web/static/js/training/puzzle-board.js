/** Draws a puzzle and takes moves on it. Each verdict is looked up in what came with the puzzle. */
/** @import {Miss, PuzzleView, Settings} from "#api" */
/** @import {Notes} from "../draw/grid.js" */
/** @import {SquareMove} from "../input/controls.js" */
/** @import {Place} from "../lib/types.js" */
import { markNote, noteAt, stepNotes } from "../coach/notes.js";
import { StaticBoard } from "../coach/static-board.js";
import { Rotation } from "../draw/rotation.js";
import { wholePercent } from "../lib/numbers.js";
import { EXPLODED, FLAG, HOLE, isOpen, MINE, QUESTION, WRONG_FLAG } from "../lib/symbols.js";

/** @typedef {"open" | "flag"} Kind */
/** @typedef {{kind: Kind, square: number, miss: Miss}} Fault */

/** The note on an opened square. It shows no number, which would give the rest of the answer away. */
const OPENED = { name: "found-safe opened", words: "opened", conceals: true };
const LARGEST_PX = 72;
/** In a mistake's cutting, a number that reaches beyond the edge is left out. */
const STRIPED = { name: "striped", words: "striped, no mine", conceals: true };

export class PuzzleBoard {
  /** @type {Map<number, Kind>} */
  made = new Map();
  /** @type {Set<number>} Question marks, which are neither right nor wrong. */
  #doubted = new Set();
  /** @type {PuzzleView | undefined} */
  #puzzle;

  /**
   * @param {HTMLElement} element
   * @param {Settings} settings
   */
  constructor(element, settings) {
    const room = /** @type {HTMLElement} */ (element.parentElement);
    this.board = new StaticBoard(element, settings, {
      largest: LARGEST_PX,
      height: () =>
        room.clientHeight - /** @type {HTMLElement} */ (element.previousElementSibling).offsetHeight,
      rotate: ({ width, height }) => new Rotation(width, height, false),
    });
    new ResizeObserver(() => this.board.refit()).observe(room);
  }

  get puzzle() {
    return /** @type {PuzzleView} */ (this.#puzzle);
  }

  /** The fewest moves that would finish it. */
  get left() {
    const lacking = this.puzzle.goals.map(
      ({ move, squares, needed }) =>
        needed - this.#indexes(squares).filter((at) => this.made.get(at) === move).length,
    );
    return Math.min(...lacking);
  }

  get minesLeft() {
    const flags = [...this.made.values()].filter((kind) => kind === "flag").length;
    return this.puzzle.mines_left === null ? null : this.puzzle.mines_left - flags;
  }

  /** @param {PuzzleView} puzzle */
  set(puzzle) {
    this.#puzzle = puzzle;
    this.made = new Map();
    this.#doubted.clear();
    this.board.discard();
    this.#showMoves();
    this.board.placeCursor(this.#findRest());
  }

  /**
   * @param {SquareMove} kind
   * @param {number} square
   * @returns {Fault | number[]} The squares that were opened or flagged, unless the move was wrong.
   */
  play(kind, square) {
    const [choice, chord] = [
      this.#entryAt(this.puzzle.choices, square),
      this.#entryAt(this.puzzle.chords, square),
    ];
    /** @type {number[]} */
    let aimed = [];
    if (kind === "chord") {
      if (chord && this.#indexes(chord.flags).every((at) => this.made.has(at)))
        aimed = this.#indexes(chord.opens);
    } else if (kind === "open" || kind === "flag") {
      const miss = choice?.[kind];
      if (miss && !this.made.has(square)) return { kind, square, miss };
      if (choice) aimed = [square];
    } else if (choice && this.made.get(square) !== "open") {
      this.made.delete(square);
      if (kind === "question") this.#doubted.add(square);
      else this.#doubted.delete(square);
    }
    const changed = aimed.filter((at) => !this.made.has(at));
    for (const at of changed) this.made.set(at, kind === "flag" ? "flag" : "open");
    this.#showMoves();
    this.board.grid.ripple(changed, square);
    return changed;
  }

  /**
   * Shows a layout that fits the numbers, and in which the move fails.
   * @param {Fault} fault
   */
  showFault({ kind, square, miss }) {
    const cells = [...this.puzzle.rows.join("")];
    const mines = this.#indexes(this.puzzle.layouts[miss.layout]);
    for (const at of mines) cells[at] = MINE;
    cells[square] = kind === "open" ? EXPLODED : WRONG_FLAG;
    this.#show(cells, []);
    this.board.grid.ripple(mines, square);
  }

  /**
   * Shows one step of the proof, on a board that has what the earlier steps found.
   * @param {number} number
   */
  showStep(number) {
    const { rows, proof, win_chances: chances } = this.puzzle;
    const [cells, width] = [[...rows.join("")], rows[0].length];
    const earlier = proof.slice(0, number);
    for (const at of this.#indexes(earlier.flatMap((step) => step.mines))) cells[at] = FLAG;
    const safe = earlier.flatMap((step) => step.safe);
    const figures = chances.flatMap(([square, chance]) => {
      const text = `${wholePercent(chance)}`;
      return noteAt([square], width, { name: "odds", words: `wins ${text}%`, text });
    });
    // A step that release 0.2.0 kept on this device has no `unseen`.
    const notes = stepNotes({ ...proof[number], unseen: [] }, width);
    const found = noteAt(safe, width, markNote("known_safe")).filter(
      ([square]) => !notes.some(([at]) => at === square),
    );
    this.#show(cells, [...found, ...figures, ...notes]);
  }

  #showMoves() {
    const cells = [...this.puzzle.rows.join("")];
    /** @type {Notes} */
    const notes = [];
    for (const square of this.#doubted) cells[square] = QUESTION;
    for (const [square, kind] of this.made) {
      cells[square] = kind === "flag" ? FLAG : "0";
      if (kind === "open") notes.push([square, OPENED]);
    }
    this.#show(cells, notes);
  }

  /** @type {(cells: string[], notes: Notes) => void} */
  #show = (cells, notes) => {
    /** @type {Notes} */
    const stripes = cells.flatMap((symbol, square) => (symbol === HOLE ? [[square, STRIPED]] : []));
    this.board.show(cells, this.puzzle.rows[0].length, [...stripes, ...notes]);
  };

  /** The number nearest the middle on which the cursor can wait, and one Enter too many does nothing. */
  #findRest() {
    const { cells, rotation } = this.board;
    /** @param {number} square */
    const distance = (square) => {
      const [column, row] = rotation.place(square);
      return Math.hypot(column - (rotation.columns - 1) / 2, row - (rotation.rows - 1) / 2);
    };
    const isIdle = (/** @type {number} */ at) =>
      !this.#entryAt(this.puzzle.choices, at) && this.#entryAt(this.puzzle.chords, at)?.flags.length !== 0;
    const idle = [...cells.keys()].filter(isIdle);
    const numbers = idle.filter((at) => isOpen(cells[at]));
    return (numbers.length ? numbers : idle).sort((a, b) => distance(a) - distance(b))[0] ?? 0;
  }

  /** @type {<Entry extends {square: Place}>(entries: Entry[], square: number) => Entry | undefined} */
  #entryAt = (entries, square) => entries.find((entry) => this.#indexes([entry.square])[0] === square);

  /** @param {Place[]} places */
  #indexes(places) {
    return places.map(([x, y]) => y * this.puzzle.rows[0].length + x);
  }
}
