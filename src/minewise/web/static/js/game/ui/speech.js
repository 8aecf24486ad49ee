/** What a screen reader hears of a game, beyond the names of its squares. */
/** @import {MadeMove} from "../../lib/types.js" */
/** @import {Board} from "../predict.js" */
import { counted } from "../../lib/numbers.js";
import { FLAG, isOpen } from "../../lib/symbols.js";

/** @param {Board} board */
const minesLeft = (board) => `${counted(board.minesLeft, "mine")} left.`;

/**
 * What a move did, apart from what the name of its square tells.
 * @type {(board: Board, move: MadeMove, changed: number[]) => string}
 */
export function describeMove(board, { kind, square }, changed) {
  if (square === undefined) return "Resumed.";
  const symbol = board.cells[square];
  const opened = changed.filter((other) => isOpen(board.cells[other]));
  if (opened.length) return `${opened}` === `${square}` ? "" : `${opened.length} opened.`;
  if (changed.length) return kind === "question" ? "" : minesLeft(board);
  if (kind === "open" && symbol === FLAG) return "Remove the flag to open it.";
  return kind === "chord" ? "Nothing opened." : "No change.";
}

/** @type {(board: Board, clock: HTMLElement) => string} */
export function describeStatus(board, clock) {
  const time = clock.offsetParent
    ? ` ${clock.textContent} ${clock.parentElement?.ariaLabel?.toLowerCase()}.`
    : "";
  return minesLeft(board) + time;
}
