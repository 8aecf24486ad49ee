/** The keys that move the cursor and read the board out. They mean the same on every board. */
/** @import {SquareNames} from "../draw/names.js" */
import { STEPS } from "./keys.js";

/**
 * What a key's action asks of a board: a square for the cursor, words to say, or nothing if it is none of these keys.
 * @type {(action: string, names: SquareNames, cursor: number) => number | string | Promise<string> | undefined}
 */
export function explore(action, names, cursor) {
  const [column, row] = names.rotation.place(cursor);
  const step = STEPS[action];
  if (step) return names.rotation.square(column + step[0], row + step[1]);
  if (action === "next_number") return findWork(names, column, row, 1);
  if (action === "previous_number") return findWork(names, column, row, -1);
  if (action === "row") return readLater(({ readRow }) => readRow(names, row));
  if (action === "neighbours") return readLater(({ readNeighbours }) => readNeighbours(names, cursor));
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

/** @type {(read: (reading: typeof import("./reading.js")) => string) => Promise<string>} Few players need its code. */
const readLater = (read) => import("./reading.js").then(read, () => "The server cannot be reached.");
