/** @import {Rotation} from "./rotation.js" */
import { make } from "../lib/dom.js";
import { EXPLODED, FLAG, HOLE, isOpen, isOpenable, QUESTION } from "../lib/symbols.js";
import { SquareNames } from "./names.js";

/** @type {Record<string, string>} */
const STATES = {
  H: "covered",
  F: "flag",
  Q: "question",
  "*": "mine",
  X: "exploded",
  W: "wrong-flag",
  _: "hole",
};

/** Animating more squares than this costs frames on a slow phone. */
const MOST_ANIMATED = 160;
const FEWEST_ANIMATED = 8;
const LARGE = 1000;
/** A name of which a screen reader says nothing. */
const SILENT = "\u200b";

/**
 * Something shown on a square besides its state: `name` for the styles, unless it is only heard, `words` for a screen reader, and
 * `text` to print in place of its own, which is then kept from the page altogether if `conceals` is set.
 * @typedef {{name: string, words: string, text?: string, conceals?: boolean}} Note
 * @typedef {[square: number, note: Note][]} Notes
 */

/** The board's elements. It touches only the squares that changed. */
export class Grid {
  /** @type {HTMLElement[]} */
  elements = [];
  /** @type {Map<string, number[]>} */
  #tagged = new Map();
  #cursor = 0;

  /**
   * @param {HTMLElement} element
   * @param {Rotation} rotation
   */
  constructor(element, rotation) {
    this.element = element;
    this.rotation = rotation;
    this.names = new SquareNames(rotation);
    const rows = Array.from({ length: rotation.rows }, (_, row) => {
      const line = this.#makeRow();
      for (let column = 0; column < rotation.columns; column++) {
        const square = rotation.square(column, row);
        const cell = line.appendChild(make("div", { role: "gridcell" }));
        cell.dataset.x = `${square % rotation.width}`;
        cell.dataset.y = `${Math.floor(square / rotation.width)}`;
        this.elements[square] = cell;
      }
      return line;
    });
    element.style.setProperty("--columns", `${rotation.columns}`);
    element.classList.toggle("large", this.elements.length > LARGE);
    element.replaceChildren(...rows);
  }

  /**
   * @param {string[]} cells
   * @param {number} [origin] Where the change ripples from. Left out for no motion.
   * @returns {number[]} The squares that changed.
   */
  draw(cells, origin) {
    const shown = this.names.symbols;
    const changed = [];
    for (let square = 0; square < cells.length; square++) {
      if (cells[square] !== shown[square]) changed.push(square);
    }
    for (const square of changed) shown[square] = cells[square];
    for (const square of changed) {
      this.#drawSquare(square);
      this.elements[square].classList.remove("fresh");
    }
    const touched =
      changed.length > cells.length / 4
        ? cells.keys()
        : new Set(changed.flatMap((square) => [square, ...this.rotation.around(square)]));
    for (const square of touched) {
      if (square < 0) continue;
      this.#drawEdge(square);
      this.#name(square);
    }
    // A lone number is the commonest move, and motion would make the next one wait for its frame.
    // On a large board, an opening's motion would double the cost of the slowest moves.
    const ripples = changed.length > FEWEST_ANIMATED && cells.length <= LARGE;
    if (origin !== undefined && (ripples || !changed.every((square) => isOpen(cells[square]))))
      this.ripple(changed, origin);
    return changed;
  }

  /** @param {Notes} entries Every note that should show. */
  annotate(entries) {
    const before = this.names.notes;
    this.names.notes = new Map();
    for (const [square, note] of entries)
      this.names.notes.set(square, [...(this.names.notes.get(square) ?? []), note]);
    for (const square of new Set([...before.keys(), ...this.names.notes.keys()])) {
      if (JSON.stringify(before.get(square)) === JSON.stringify(this.names.notes.get(square))) continue;
      this.#drawSquare(square);
      this.#name(square);
    }
  }

  get hasFocus() {
    return this.element.contains(document.activeElement);
  }

  /** @param {number} square The one that Tab reaches. It takes the focus, if the board has it. */
  placeCursor(square) {
    const [old, cell] = [this.elements[this.#cursor], this.elements[square]];
    this.#cursor = square;
    cell.tabIndex = 0;
    if (cell === old) return;
    // First, or the focus would leave the board, and a screen reader would tell of its coming back.
    if (this.hasFocus) cell.focus({ preventScroll: true });
    old.removeAttribute("tabindex");
  }

  /**
   * Notes a square's name. The function that it returns gives the new one for the caller to say, if it has changed.
   * Some screen readers tell of a new name under the focus and others do not, so there the old name stays until
   * the focus leaves, and all of them say the new one once.
   * @type {(square: number) => () => string}
   */
  watch(square) {
    const cell = this.elements[square];
    const [before, label] = [this.names.full(square), cell.ariaLabel];
    return () => {
      const name = this.names.full(square);
      if (name === before) return "";
      if (cell === document.activeElement) {
        cell.ariaLabel = label;
        cell.onblur = () => this.#name(square);
      }
      return `${name}.`;
    };
  }

  /**
   * Gives a class to exactly these squares.
   * @param {string} name
   * @param {number[]} squares
   */
  tag(name, squares) {
    const before = this.#tagged.get(name) ?? [];
    if (`${before}` === `${squares}`) return;
    this.#tagged.set(name, squares);
    for (const square of before) this.elements[square].classList.remove(name);
    for (const square of squares) this.elements[square].classList.add(name);
  }

  /** Coming into a grid, Orca reads the row's name and not the square's, or all of a row that has no name. */
  #makeRow() {
    const row = make("div", { role: "row", ariaLabel: SILENT });
    row.addEventListener("focusin", ({ target, relatedTarget }) => {
      if (this.element.contains(/** @type {Node} */ (relatedTarget))) return;
      row.ariaLabel = this.names.placed(this.elements.indexOf(/** @type {HTMLElement} */ (target)));
    });
    row.addEventListener("focusout", () => (row.ariaLabel = SILENT));
    return row;
  }

  /** @param {number} square */
  #drawSquare(square) {
    const cell = this.elements[square];
    const symbol = this.names.symbols[square];
    const open = isOpen(symbol);
    cell.dataset.state = open ? "open" : STATES[symbol];
    const notes = this.names.notes.get(square);
    if (open && !this.names.isConcealed(square)) cell.dataset.number = symbol;
    else delete cell.dataset.number;
    const styles = notes?.flatMap((note) => note.name || []).join(" ");
    if (styles) cell.dataset.note = styles;
    else delete cell.dataset.note;
    const own = open && symbol !== "0" ? symbol : symbol === QUESTION ? "?" : "";
    const text = notes?.find((note) => note.text !== undefined)?.text ?? own;
    // Orca reads a cell's text, if it can see any, in place of its label.
    cell.replaceChildren(text && make("span", { ariaHidden: "true" }, text));
  }

  /** @param {number} square */
  #name(square) {
    const [cell, name] = [this.elements[square], this.names.full(square)];
    if (cell.ariaLabel !== name) cell.ariaLabel = name;
  }

  /**
   * Marks where a square meets the other level, and whether it is a number with nothing left to open.
   * @param {number} square
   */
  #drawEdge(square) {
    const [cell, symbol] = [this.elements[square], this.names.symbols[square]];
    const around = this.rotation.around(square).map((other) => this.names.symbols[other] ?? HOLE);
    const open = isOpen(symbol);
    const meets = around.map((other) => other !== HOLE && symbol !== HOLE && isOpen(other) !== open);
    let edge = "";
    for (let corner = 0; corner < 8; corner += 2) {
      // Ground that only touches at a point stays square there, so that it reads as one.
      if (meets[(corner + 7) % 8] && meets[corner + 1] && (meets[corner] || !open)) edge += corner / 2 + 1;
    }
    if (meets[5] && !open) edge += "s";
    if (!edge) cell.removeAttribute("data-edge");
    else if (cell.dataset.edge !== edge) cell.dataset.edge = edge;
    const marked = around.filter((other) => other === FLAG || other === EXPLODED).length;
    cell.toggleAttribute("data-finished", marked > 0 && `${marked}` === symbol && !around.some(isOpenable));
  }

  /**
   * @param {number[]} squares
   * @param {number} origin
   */
  ripple(squares, origin) {
    const [column, row] = this.rotation.place(origin);
    const rings = squares.map((square) => {
      const [across, down] = this.rotation.place(square);
      return { cell: this.elements[square], ring: Math.round(Math.hypot(across - column, down - row)) };
    });
    for (const { cell, ring } of rings.sort((a, b) => a.ring - b.ring).slice(0, MOST_ANIMATED)) {
      cell.style.setProperty("--ring", `${ring}`);
      cell.classList.add("fresh");
    }
  }
}
