/** @import {Note} from "./grid.js" */
/** @import {Rotation} from "./rotation.js" */
import { EXPLODED, FLAG, isOpen, isOpenable, MINE } from "../lib/symbols.js";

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

/** What a board's squares show, and their names for a screen reader, which tells a square's place by itself. */
export class SquareNames {
  /** @type {string[]} */
  symbols = [];
  /** @type {Map<number, Note[]>} */
  notes = new Map();

  /** @param {Rotation} rotation */
  constructor(rotation) {
    this.rotation = rotation;
  }

  /** @param {number} square */
  isConcealed(square) {
    return !!this.notes.get(square)?.some((note) => note.conceals);
  }

  /** @type {(square: number) => boolean} Whether it is a number that touches a covered square with no flag. */
  hasWork(square) {
    return this.#isNumber(square) && this.#count(square, isOpenable) > 0;
  }

  /** @type {(square: number) => number} The mines that a number still lacks. Below zero with too many flags. */
  needs(square) {
    return (
      Number(this.symbols[square]) - this.#count(square, (symbol) => [FLAG, EXPLODED, MINE].includes(symbol))
    );
  }

  /** @type {(square: number, ...details: string[]) => string} Its value and its notes, as in "covered, chest". */
  brief(square, ...details) {
    const symbol = this.symbols[square];
    const own = this.isConcealed(square) ? [] : [WORDS[symbol] ?? symbol, ...details];
    return [...own, ...(this.notes.get(square) ?? []).map((note) => note.words)].join(", ");
  }

  /** @type {(square: number) => string} With a number's work, as in "2, needs 1, 3 covered". */
  full(square) {
    if (!this.#isNumber(square)) return this.brief(square);
    const [needs, covered] = [this.needs(square), this.#count(square, isOpenable)];
    const mines = needs < 0 ? "too many flags" : needs || covered ? `needs ${needs}` : "done";
    return covered ? this.brief(square, mines, `${covered} covered`) : this.brief(square, mines);
  }

  /** @type {(square: number) => string} With its place, for when a screen reader would not give that. */
  placed(square) {
    return `${this.full(square)}. ${this.rotation.name(square)}.`;
  }

  /** @param {number} square */
  #isNumber(square) {
    return isOpen(this.symbols[square]) && this.symbols[square] !== "0" && !this.isConcealed(square);
  }

  /** @type {(square: number, isCounted: (symbol: string) => boolean) => number} */
  #count(square, isCounted) {
    return this.rotation.around(square).filter((other) => isCounted(this.symbols[other])).length;
  }
}
