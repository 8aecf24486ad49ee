/** @import {Settings} from "#api" */
/** @import {Point} from "../lib/types.js" */
import { COVERED, EXPLODED, FLAG, isOpen, isOpenable, QUESTION } from "../lib/symbols.js";

/** @typedef {"open" | "chord" | "flag" | "question" | "unmark"} SquareMove */

/**
 * A board that takes input: a game's, a puzzle's or the sample in Settings. It hears of
 * moves, and never of the gestures that made them.
 * @typedef {object} Surface
 * @property {HTMLElement} element
 * @property {{around: (square: number) => number[]}} rotation
 * @property {boolean} playable
 * @property {boolean} selecting Whether a press on a square must select it first.
 * @property {boolean} selected
 * @property {number} cursor
 * @property {boolean} [touch] Whether a finger or a pen pressed last.
 * @property {(square: number) => string} symbol
 * @property {(point: Point) => number | undefined} squareAt
 * @property {(kind: SquareMove, square: number) => void} move
 * @property {(square: number, selected: boolean) => void} moveCursor
 * @property {(squares: number[] | null) => void} press Shows these as held down.
 * @property {{elements: HTMLElement[]}} [grid] Its squares, if a screen reader can reach them.
 * @property {() => void} [focusCursor]
 * @property {(square: number) => boolean} [beginAutoFlag] False if that number may not be flagged around.
 */

/** The one mapping from gesture to move. It goes by Flag mode, the settings and the selected square. */
export class Controls {
  flagMode = false;
  /** @type {((square: number) => void) | null} While set, it takes the next open, as sonar does. */
  tool = null;
  /** @type {Point | undefined} Where the mouse is, unless the cursor or the focus has moved since it did. */
  pointer;
  /** Calls off the presses that are under way, once their squares have changed beneath them. */
  cancel = () => {};
  /** @type {Record<string, ((square: number) => void) | undefined>} By a key's action. */
  keyMoves = {
    open: (square) => this.activate(square),
    flag: (square) => this.flag(square),
    chord: (square) => this.chord(square),
    question: (square) => this.#toggle(square, QUESTION, "question"),
  };

  /**
   * @param {Surface} surface
   * @param {Settings} settings
   */
  constructor(surface, settings) {
    this.surface = surface;
    this.settings = settings;
  }

  /** Where the keys for moves act, if it is under the mouse and not at the cursor. */
  get keysPoint() {
    return this.settings.keys_at_pointer && this.surface.playable ? this.pointer : undefined;
  }

  /**
   * The plain press: a click, a tap or Enter.
   * @param {number} square
   * @param {boolean} [chords]
   */
  activate(square, chords) {
    if (this.flagMode && !this.tool && !isOpen(this.surface.symbol(square))) this.flag(square);
    else this.open(square, chords);
  }

  /**
   * Opens a covered square, or chords a number.
   * @param {number} square
   * @param {boolean} [chords] Without it, a press on a number is a wasted click.
   */
  open(square, chords = true) {
    if (this.tool) this.tool(square);
    else if (!this.#flagAround(square))
      this.surface.move(chords && isOpen(this.surface.symbol(square)) ? "chord" : "open", square);
  }

  /** @param {number} square */
  chord(square) {
    if (!this.#flagAround(square)) this.surface.move("chord", square);
  }

  /** @param {number} square */
  flag(square) {
    this.#toggle(square, FLAG, "flag");
  }

  /**
   * The right click and the hold: flag, question mark, unmarked. They never open, whatever Flag mode says.
   * @param {number} square
   */
  mark(square) {
    const symbol = this.surface.symbol(square);
    this.aim(square);
    if (!this.settings.question_marks || symbol === COVERED) this.flag(square);
    else this.surface.move(symbol === FLAG ? "question" : "unmark", square);
  }

  /**
   * Moves the cursor to where a pointer acted. On small squares the first press does only that.
   * @param {number} square
   * @returns {boolean} Whether the press may act.
   */
  aim(square) {
    const { surface } = this;
    const confirmed = !surface.selecting || (surface.selected && surface.cursor === square);
    surface.moveCursor(square, surface.selecting);
    return confirmed;
  }

  /**
   * @param {number} [square]
   * @param {boolean} [wide]
   */
  press(square, wide) {
    const { surface } = this;
    if (square === undefined || !surface.playable) return surface.press(null);
    const squares = wide ? [square, ...this.#around(square)] : this.flagMode ? [] : [square];
    surface.press(squares.filter((other) => isOpenable(surface.symbol(other))));
  }

  /** @param {number} square */
  #around(square) {
    return this.surface.rotation.around(square).filter((other) => other >= 0);
  }

  /** @type {(square: number, mark: string, kind: SquareMove) => void} */
  #toggle(square, mark, kind) {
    const symbol = this.surface.symbol(square);
    this.surface.move(symbol === mark || isOpen(symbol) ? "unmark" : kind, square);
  }

  /**
   * Auto-flag: flags a number's covered neighbours if they must all be mines, and says whether it did.
   * @param {number} square
   */
  #flagAround(square) {
    const { surface } = this;
    const around = this.#around(square);
    const covered = around.filter((other) => isOpenable(surface.symbol(other)));
    const found = around.filter((other) => [FLAG, EXPLODED].includes(surface.symbol(other)));
    const certain = covered.length && `${covered.length + found.length}` === surface.symbol(square);
    if (!this.settings.auto_flag || !certain || surface.beginAutoFlag?.(square) === false) return false;
    for (const other of covered) surface.move("flag", other);
    return true;
  }
}
