/** A row, or the squares around one, in few words. */
/** @import {SquareNames} from "../draw/names.js" */

const WAYS = ["above left", "above", "above right", "right", "below right", "below", "below left", "left"];
const PLURALS = ["", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights"];

/** @type {(names: SquareNames, row: number) => string} Runs of like squares are counted. */
export function readRow(names, row) {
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
export function readNeighbours(names, square) {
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
