/** @import {ClickPuzzleView, GameView} from "#api" */
/** @import {SquareMove} from "../input/controls.js" */
import { Board } from "../game/predict.js";
import { isMarkable, MINE, rowsOf } from "../lib/symbols.js";

/** The clicks made so far in a click puzzle. The game's own prediction plays them. */
export class ClickRun {
  /** @type {Board[]} The board at the start, and after each click. */
  #boards;

  /** @param {Pick<ClickPuzzleView, "rows" | "layout">} puzzle */
  constructor({ rows, layout }) {
    const size = {
      width: rows[0].length,
      height: rows.length,
      mines: layout.join("").split(MINE).length - 1,
    };
    /** @type {Partial<GameView>} */
    const view = { ...size, rows, layout, status: "playing", clicks: 0, lives: 1, treasure: [] };
    this.#boards = [new Board(/** @type {GameView} */ (view))];
  }

  get board() {
    return this.#boards[this.clicks];
  }

  get rows() {
    return rowsOf(this.board.cells.join(""), this.board.width);
  }

  get clicks() {
    return this.#boards.length - 1;
  }

  /** How many squares are still to open. */
  get left() {
    const { cells, layout = "" } = this.board;
    return cells.filter((symbol, square) => isMarkable(symbol) && layout[square] !== MINE).length;
  }

  /**
   * Makes a click, unless it is wrong or would change nothing. What is in view proves every square, so a move
   * that the layout bears out is a proved one. No flag is ever wrong, so no chord is.
   * @type {(kind: SquareMove, square: number) => "made" | "wrong" | "idle"}
   */
  play(kind, square) {
    const { board } = this;
    const next = board.after({
      kind,
      x: square % board.width,
      y: Math.floor(square / board.width),
      clock_ms: 0,
    });
    if (`${next.cells}` === `${board.cells}`) return "idle";
    if (next.status === "lost" || (kind === "flag" && board.layout?.[square] !== MINE)) return "wrong";
    this.#boards.push(next);
    return "made";
  }

  /** @param {number} clicks How many of the first to keep. */
  goBack(clicks) {
    this.#boards.length = Math.max(0, clicks) + 1;
  }
}
