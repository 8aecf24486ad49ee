/** The keys that move the cursor and read the board out. They mean the same on every board. */
/** @import {SquareNames} from "../draw/names.js" */
import { STEPS } from "./keys.js";

const WAYS = ["above left", "above", "above right", "right", "below right", "below", "below left", "left"];
const PLURALS = ["", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights"];

/**
 * What a key's action asks of a board: a square for the cursor, words to say, or nothing if it is none of these keys.
 * @type {(action: string, names: SquareNames, cursor: number) => number | string | undefined}
 */
export function explore(action, names, cursor) {
  const [column, row] = names.rotation.place(cursor);
  const step = STEPS[action];
  if (step) return names.rotation.square(column + step[0], row + step[1]);
  if (action === "next_number") return findWork(names, column, row, 1);
  if (action === "previous_number") return findWork(names, column, row, -1);
  if (action === "row") return readRow(names, row);
  if (action === "neighbours") return readNeighbours(names, cursor);
}

/** @type {(names: SquareNames, column: number, row: number, way: number) => number | string} Row by row, and round. */
function findWork(names, column, row, way) {
  const { rotation } = names;
  const { columns, rows } = rotation;
  const count = columns * rows;
  for (let passed = 1; passed <= count; passed++) {
    const place = (row * columns + column + way * passed + count) % count;
    const square = rotation.square(place % columns, Math.floor(place / columns));
    if (names.hasWork(square)) return passed < count ? square : "No other number has work left.";
  }
  return "No number has work left.";
}

/** @type {(names: SquareNames, row: number) => string} Runs of like squares are counted. */
function readRow(names, row) {
  /** @type {[words: string, length: number][]} */
  const runs = [];
  for (let column = 0; column < names.rotation.columns; column++) {
    const [words, last] = [names.brief(names.rotation.square(column, row)), runs.at(-1)];
    if (last?.[0] === words) last[1]++;
    else runs.push([words, 1]);
  }
  // "2 1" would be heard as two squares.
  const parts = runs.map(([words, length]) =>
    length > 1 ? `${length} ${words.replace(/^[1-8]\b/, (digit) => PLURALS[+digit])}` : words,
  );
  return `${parts.join(parts.some((part) => part.includes(",")) ? ". " : ", ")}.`;
}

/** @type {(names: SquareNames, square: number) => string} Like squares are told together, the covered ones first. */
function readNeighbours(names, square) {
  /** @type {Map<string, string[]>} */
  const ways = new Map([
    ["covered", []],
    ["flagged", []],
  ]);
  for (const [way, other] of names.rotation.around(square).entries()) {
    const words = other < 0 ? "empty" : names.brief(other);
    if (words !== "empty") ways.set(words, [...(ways.get(words) ?? []), WAYS[way]]);
  }
  const parts = [...ways].flatMap(([words, found]) => (found.length ? `${words} ${found.join(", ")}.` : []));
  return parts.join(" ") || "Empty all around.";
}
