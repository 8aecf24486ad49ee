/** What a screen reader hears. */
/** @import {Board} from "../game/predict.js" */
/** @import {Session} from "../game/session.js" */
/** @import {MoveKind} from "../lib/types.js" */
/** @import {Facing} from "./facing.js" */
import { FLAG, isOpen } from "../game/predict.js";
import { counted } from "../lib/dom.js";

/** @type {Record<string, string>} */
const WORDS = {
  H: "covered",
  F: "flagged",
  Q: "question mark",
  "*": "mine",
  X: "exploded mine",
  W: "wrong flag",
  _: "no square",
  0: "empty",
};

/** @param {string} symbol */
export const describeSymbol = (symbol) => WORDS[symbol] ?? symbol;

/** @param {Board} board */
const minesLeft = (board) => `${counted(board.minesLeft, "mine")} left.`;

/**
 * @param {Board} board
 * @param {Facing} facing
 * @param {{kind: MoveKind, square?: number}} move
 * @param {number[]} changed
 */
export function describeMove(board, facing, { kind, square }, changed) {
  if (square === undefined) return kind === "pause" ? "Paused." : "Resumed.";
  const symbol = board.cells[square];
  const here = `${facing.name(square)}: ${describeSymbol(symbol)}.`;
  const opened = changed.filter((other) => isOpen(board.cells[other])).length;
  if (opened) return `${here} Opened ${counted(opened, "square")}.`;
  if (changed.length) return `${here} ${minesLeft(board)}`;
  if (kind === "open" && symbol === FLAG) return `${here} Remove the flag to open it.`;
  if (kind !== "chord" || !isOpen(symbol)) return `${here} No change.`;
  return `${here} Nothing opened, with ${counted(board.flagsAround(square), "flag")} around it.`;
}

/**
 * @param {Board} board
 * @param {Facing} facing
 * @param {number} square
 */
export function describeNeighbours(board, facing, square) {
  const [column, row] = facing.place(square);
  const parts = board.around(square).map((other) => {
    const [across, down] = facing.place(other);
    const way = `${["above", "", "below"][down - row + 1]} ${["left", "", "right"][across - column + 1]}`;
    return {
      order: down * facing.columns + across,
      text: `${way.trim()}: ${describeSymbol(board.cells[other])}`,
    };
  });
  parts.sort((a, b) => a.order - b.order);
  return `Around ${facing.name(square).toLowerCase()}; ${parts.map((part) => part.text).join("; ")}.`;
}

/** @param {Session} session */
export const describeStatus = ({ board, clock }) =>
  `${minesLeft(board)} ${counted(Math.ceil(clock / 1000), "second")}.`;
