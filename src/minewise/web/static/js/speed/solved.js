/** @import {Board} from "../game/predict.js" */
import { isOpen } from "../lib/symbols.js";

/** Counts solved 3BV while a game is played. The result's figure is the server's. */
export class SolvedCount {
  #layout = "";
  /** @type {number[][]} */
  #units = [];

  /** The 3BV of the board that was last counted. */
  get total() {
    return this.#units.length;
  }

  /** @param {Board} board */
  count(board) {
    if (!board.layout) return 0;
    if (board.layout !== this.#layout) [this.#layout, this.#units] = [board.layout, board.units];
    return this.#units.filter((squares) => squares.every((square) => isOpen(board.cells[square]))).length;
  }
}
