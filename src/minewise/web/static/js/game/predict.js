/**
 * Predicts open, mark and chord, so that the board changes in the frame of the input. The server's answer
 * replaces the prediction; `tests/browser/game/test_prediction.py` holds the two together.
 */
/** @import {GameView, MoveKind} from "#api" */
/** @import {Move, Place} from "../lib/types.js" */
import { changed } from "../lib/copies.js";
import {
  COVERED,
  EXPLODED,
  FLAG,
  HOLE,
  isMarkable,
  isOpenable,
  MINE,
  QUESTION,
  WRONG_FLAG,
} from "../lib/symbols.js";

const CLOCK_STOPS_AT = 999;

/**
 * A game as the player should see it. A square is its index, `y * width + x`. These are Classic's rules, and a mode
 * with others brings a subclass.
 */
export class Board {
  /**
   * Opens and chords that only the server can answer, since the page has no layout or the mines may move.
   * @type {number[]}
   */
  awaited = [];
  /** How many mines have been hit since the server's view. */
  minesHit = 0;

  /** @param {GameView} view */
  constructor(view) {
    this.width = view.width;
    this.height = view.height;
    this.mines = view.mines;
    this.cells = view.rows.join("").split("");
    this.layout = view.layout?.join("");
    this.status = view.status;
    this.endedBy = view.ended_by;
    this.paused = view.paused;
    this.clicks = view.clicks;
    this.clock = view.clock_ms;
    this.lives = view.lives ?? Infinity;
    this.treasure = this.squares(view.treasure);
  }

  /** @param {Place[]} places */
  squares(places) {
    return places.map(([x, y]) => y * this.width + x);
  }

  /** How far the game's clock may run before the page hears more from the server. */
  get limit() {
    return Infinity;
  }

  /** The time that an ended game is given. */
  get time() {
    return this.clock;
  }

  /** @type {(clock: number) => number} What the timer shows. */
  secondsAt(clock) {
    return this.clicks || clock ? Math.min(CLOCK_STOPS_AT, Math.floor(clock / 1000) + 1) : 0;
  }

  /** @type {(square: number) => boolean} Whether an open square's number is kept from the player. */
  hides(_square) {
    return false;
  }

  /** @type {(kind: MoveKind, square: number) => boolean} Whether a press is no move at all, as things stand. */
  ignores(_kind, _square) {
    return false;
  }

  get minesLeft() {
    const survived = this.lives > 0 ? EXPLODED : FLAG;
    let left = this.mines;
    for (const symbol of this.cells)
      if (symbol === FLAG || symbol === WRONG_FLAG || symbol === survived) left--;
    return left;
  }

  /** The squares of each unit of 3BV, for figures that are shown before the server's arrive. */
  get units() {
    const { cells, layout = "" } = this;
    /** @type {Set<number>} */
    const seen = new Set();
    const isSafe = (/** @type {number} */ square) => layout[square] !== MINE && cells[square] !== HOLE;
    const safe = [...cells.keys()].filter(isSafe);
    const zeros = new Set(
      safe.filter((square) => this.around(square).every((other) => layout[other] !== MINE)),
    );
    const units = [];
    for (const first of [...zeros, ...safe]) {
      if (seen.has(first)) continue;
      // The set grows as it is walked.
      const opened = new Set([first]);
      for (const square of opened) {
        seen.add(square);
        if (zeros.has(square)) for (const other of this.around(square)) opened.add(other);
      }
      units.push([...opened]);
    }
    return units;
  }

  /** @param {number} square */
  around(square) {
    const x = square % this.width;
    const squares = [];
    for (const middle of [square - this.width, square, square + this.width]) {
      if (middle < 0 || middle >= this.cells.length) continue;
      if (x > 0) squares.push(middle - 1);
      if (middle !== square) squares.push(middle);
      if (x < this.width - 1) squares.push(middle + 1);
    }
    return squares;
  }

  /** @param {number} square */
  flagsAround(square) {
    return this.around(square).filter((other) => [FLAG, EXPLODED].includes(this.cells[other])).length;
  }

  /** @param {Move} move */
  after(move) {
    const board = changed(this, { cells: [...this.cells], awaited: [...this.awaited] });
    board.apply(move);
    return board;
  }

  /** @param {Move} move */
  apply({ kind, x, y, clock_ms }) {
    if (this.status !== "playing") return;
    this.clock = clock_ms;
    if (kind === "pause" || kind === "resume") this.paused = kind === "pause";
    if (x === undefined || y === undefined || kind === "scan") return;
    const square = y * this.width + x;
    this.clicks++;
    const symbol = this.cells[square];
    if (kind === "open") {
      this.uncover(square, [square], kind);
    } else if (kind === "chord") {
      if (`${this.flagsAround(square)}` === symbol) this.uncover(square, this.around(square), kind);
    } else if (isMarkable(symbol)) {
      this.cells[square] = kind === "flag" ? FLAG : kind === "question" ? QUESTION : COVERED;
    }
  }

  /**
   * @param {number} origin
   * @param {number[]} squares
   * @param {MoveKind} kind
   */
  uncover(origin, squares, kind) {
    const { cells, layout } = this;
    if (!layout) {
      if (squares.some((square) => isOpenable(cells[square]))) this.awaited.push(origin);
      return;
    }
    // The list grows as zeros are found, so no size of opening can overflow the stack.
    for (const square of squares) {
      if (!isOpenable(cells[square])) continue;
      if (layout[square] === MINE) {
        cells[square] = EXPLODED;
        this.lives--;
        this.minesHit++;
        continue;
      }
      const around = this.around(square);
      const number = around.filter((other) => layout[other] === MINE).length;
      cells[square] = `${number}`;
      if (this.treasure.includes(square)) this.lives++;
      if (!number) squares.push(...around);
    }
    if (this.lives <= 0) return this.finish("lost", kind, layout);
    if (!cells.some((symbol, square) => layout[square] !== MINE && isMarkable(symbol)))
      this.finish("won", kind, layout);
  }

  /**
   * @param {"won" | "lost"} status
   * @param {MoveKind} kind
   * @param {string} layout
   */
  finish(status, kind, layout) {
    this.status = status;
    this.endedBy = kind;
    this.cells = this.cells.map((symbol, square) => {
      if (layout[square] !== MINE) return symbol === FLAG ? WRONG_FLAG : symbol;
      return isOpenable(symbol) ? (status === "won" ? FLAG : MINE) : symbol;
    });
  }
}
