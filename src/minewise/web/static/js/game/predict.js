/**
 * Predicts open, mark and chord, so that the board changes in the frame of the input. The server's answer
 * replaces the prediction; `tests/browser/test_prediction.py` holds the two together.
 */
/** @import {GameView, Move, MoveKind} from "../lib/types.js" */

export const COVERED = "H";
export const FLAG = "F";
export const QUESTION = "Q";
export const MINE = "*";
export const EXPLODED = "X";
export const WRONG_FLAG = "W";
export const HOLE = "_";

/** @param {string} symbol */
export const isOpen = (symbol) => symbol >= "0" && symbol <= "8";
/** @param {string} symbol */
export const isOpenable = (symbol) => symbol === COVERED || symbol === QUESTION;
/** @param {string} symbol */
export const isMarkable = (symbol) => isOpenable(symbol) || symbol === FLAG;

/** A game as the player should see it. A square is its index, `y * width + x`. */
export class Board {
  /**
   * Opens and chords that only the server can answer, since the page has no layout.
   * @type {number[]}
   */
  awaited = [];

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
  }

  get minesLeft() {
    return this.mines - this.cells.filter((symbol) => symbol === FLAG || symbol === WRONG_FLAG).length;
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
    return this.around(square).filter((other) => this.cells[other] === FLAG).length;
  }

  /** @param {Move} move */
  apply({ kind, x, y }) {
    if (this.status !== "playing") return;
    if (x === undefined || y === undefined) {
      this.paused = kind === "pause";
      return;
    }
    this.clicks++;
    const square = y * this.width + x;
    const symbol = this.cells[square];
    if (kind === "open") {
      this.#uncover(square, [square], kind);
    } else if (kind === "chord") {
      if (`${this.flagsAround(square)}` === symbol) this.#uncover(square, this.around(square), kind);
    } else if (isMarkable(symbol)) {
      this.cells[square] = kind === "flag" ? FLAG : kind === "question" ? QUESTION : COVERED;
    }
  }

  /**
   * @param {number} origin
   * @param {number[]} squares
   * @param {MoveKind} kind
   */
  #uncover(origin, squares, kind) {
    const { cells, layout } = this;
    if (!layout) {
      if (squares.some((square) => isOpenable(cells[square]))) this.awaited.push(origin);
      return;
    }
    let blasts = 0;
    // The list grows as zeros are found, so no size of opening can overflow the stack.
    for (const square of squares) {
      if (!isOpenable(cells[square])) continue;
      if (layout[square] === MINE) {
        cells[square] = EXPLODED;
        blasts++;
        continue;
      }
      const around = this.around(square);
      const number = around.filter((other) => layout[other] === MINE).length;
      cells[square] = `${number}`;
      if (!number) squares.push(...around);
    }
    if (blasts) this.#finish("lost", kind, layout);
    else if (!cells.some((symbol, square) => layout[square] !== MINE && isMarkable(symbol))) {
      this.#finish("won", kind, layout);
    }
  }

  /**
   * @param {"won" | "lost"} status
   * @param {MoveKind} kind
   * @param {string} layout
   */
  #finish(status, kind, layout) {
    this.status = status;
    this.endedBy = kind;
    this.cells = this.cells.map((symbol, square) => {
      if (layout[square] !== MINE) return symbol === FLAG ? WRONG_FLAG : symbol;
      return isOpenable(symbol) ? (status === "won" ? FLAG : MINE) : symbol;
    });
  }
}
