/** The ordinary deal, so that the first open waits for nothing. `dealer/ordinary.py` is the server's. */
import { MINE, rowsOf } from "../lib/symbols.js";

/**
 * Rows of a layout, every one that keeps these squares clear being equally likely.
 * @param {{width: number, height: number, mines: number}} size
 * @param {number[]} clear
 */
export function dealOrdinary({ width, height, mines }, clear) {
  const cells = Array(width * height).fill(".");
  const room = [...cells.keys()].filter((square) => !clear.includes(square));
  let words = new Uint32Array();
  for (let placed = 0, used = 0; placed < mines; ) {
    if (used === words.length) [words, used] = [crypto.getRandomValues(new Uint32Array(mines)), 0];
    const [word, left] = [words[used++], room.length - placed];
    // Words past the last whole multiple would favour the first squares.
    if (word >= 2 ** 32 - (2 ** 32 % left)) continue;
    cells[room[word % left]] = MINE;
    room[word % left] = room[left - 1];
    placed++;
  }
  return rowsOf(cells.join(""), width);
}
