/** @import {StaticBoard} from "../coach/static-board.js" */
/** @import {Notes} from "../draw/grid.js" */
/** @import {Place} from "../lib/types.js" */
import { markNote } from "../coach/notes.js";

/** A moment on a board that teaches: a frame round one number's neighbours, and a hand that points. */
export class Scene {
  /**
   * @param {StaticBoard} board
   * @param {string[]} rows
   * @param {Place | null} [number]
   * @param {boolean} [isCounted] Whether the number's neighbours flash in turn.
   */
  constructor(board, rows, number, isCounted = false) {
    this.board = board;
    this.width = rows[0].length;
    this.cells = [...rows.join("")];
    this.number = number ? this.indexOf(number) : undefined;
    this.isCounted = isCounted;
    this.draw();
  }

  /** @param {Place} place */
  indexOf([x, y]) {
    return y * this.width + x;
  }

  /** @param {number} [pointed] */
  draw(pointed) {
    const { board, cells, number, width } = this;
    const before = board.cells;
    /** @type {Notes} */
    const notes = pointed === undefined ? [] : [[pointed, { name: "pointed", words: "this one" }]];
    if (number !== undefined) notes.push([number, markNote("number")]);
    const counted = number !== undefined && this.isCounted ? board.rotation.around(number) : [];
    for (const square of counted) notes.push([square, { name: "counted", words: "touches the clue" }]);
    board.show([...cells], width, notes);
    for (const [turn, square] of counted.entries())
      board.grid.elements[square].style.setProperty("--turn", `${turn}`);
    const changed = [...before.keys()].filter((square) => before[square] !== cells[square]);
    board.grid.ripple(changed, board.cursor);
    for (const [name, square] of Object.entries({ frame: number, hand: pointed })) {
      board.element.classList.toggle(`with-${name}`, square !== undefined);
      if (square === undefined) continue;
      board.element.style.setProperty(`--${name}-x`, `${square % width}`);
      board.element.style.setProperty(`--${name}-y`, `${Math.floor(square / width)}`);
    }
  }
}
