/** @import {GameView, MoveKind} from "#api" */
import { Board } from "../game/predict.js";
import { isOpen, isOpenable, MINE } from "../lib/symbols.js";

/**
 * A board under the Fair or Strict rules. A move that may have the server move the mines is not predicted, but
 * waits for it. Until the answer, only squares that are proved safe can be opened, and they wait too.
 */
export class FairBoard extends Board {
  /** @param {GameView} view */
  constructor(view) {
    super(view);
    this.isStrict = view.guessing === "strict";
    /** Squares that are certain, which they stay. A later board shares them, and so adds to a copy. */
    this.proved = new Set(this.squares(view.proved));
  }

  /**
   * A second guess would be judged by a number that the player has yet to see.
   * @type {(kind: MoveKind, square: number) => boolean}
   */
  ignores(kind, square) {
    if (!this.layout || !this.awaited.length || (kind !== "open" && kind !== "chord")) return false;
    if (kind === "chord" && !isOpen(this.cells[square])) return true;
    const targets = (kind === "open" ? [square] : this.around(square)).filter((one) =>
      isOpenable(this.cells[one]),
    );
    return this.hasMine(targets) || !this.areProved(targets);
  }

  /** @type {(origin: number, squares: number[], kind: MoveKind) => void} */
  uncover(origin, squares, kind) {
    const targets = squares.filter((square) => isOpenable(this.cells[square]));
    if (!this.layout || (!this.awaited.length && this.areSafe(targets))) super.uncover(origin, squares, kind);
    else this.awaited.push(...targets);
  }

  /** @param {number[]} squares Whether the server is sure to open these as they lie. */
  areSafe(squares) {
    return !this.hasMine(squares) && (!this.isStrict || !this.cells.some(isOpen) || this.areProved(squares));
  }

  /** @param {number[]} squares */
  hasMine(squares) {
    return squares.some((square) => this.layout?.[square] === MINE);
  }

  /** @param {number[]} squares Whether each is certain, to be safe or to be a mine. */
  areProved(squares) {
    const isProved = () => squares.every((square) => this.proved.has(square));
    if (!isProved()) this.followSingles(squares, isProved);
    return isProved();
  }

  /**
   * Proves what single numbers do, as `prove_simply` in `solver/bit_rules.py` does. The server sends the rest.
   * @param {number[]} wanted
   * @param {() => boolean} isDone
   */
  followSingles(wanted, isDone) {
    const { cells, layout = "" } = this;
    const proved = new Set(this.proved);
    this.proved = proved;
    /** @param {number} square */
    const numbersAround = (square) => this.around(square).filter((other) => isOpen(cells[other]));
    // The set grows as it is walked, outward from what is wanted, so that the size of the board costs nothing.
    const seen = new Set();
    const numbers = new Set(wanted.flatMap(numbersAround));
    for (const number of numbers) {
      numbers.delete(number);
      const unknown = this.around(number).filter((other) => !isOpen(cells[other]) && !proved.has(other));
      // A number decides its squares exactly when they are all alike.
      const isDecided = unknown.every((square) => layout[square] === layout[unknown[0]]);
      for (const square of unknown) {
        if (isDecided) proved.add(square);
        if (isDecided || !seen.has(square)) for (const other of numbersAround(square)) numbers.add(other);
        seen.add(square);
      }
      if (isDone()) return;
    }
  }
}
