/** @import {Settings} from "#api" */
import { Grid } from "../draw/grid.js";
import { Rotation } from "../draw/rotation.js";
import { readKey, STEPS } from "../input/keys.js";
import { find, make } from "../lib/dom.js";

const LARGEST_SIDE = 48;

/** The start screen's board: one button, which says on which square it was pressed. */
export class BoardPreview {
  #rotation = new Rotation(1, 1, false);
  /** @type {HTMLElement[]} In the order of the screen. */
  #cells = [];
  #cursor = 0;
  #label = "";
  #drawn = "";

  /**
   * @param {HTMLElement} root
   * @param {Settings} settings
   * @param {(square: number, byKeys: boolean) => void} onPress
   */
  constructor(root, settings, onPress) {
    this.room = find("#preview-room", root);
    this.button = find("#preview", root);
    this.button.addEventListener("click", ({ target, ctrlKey }) => {
      // Ctrl-click marks, and never opens.
      if (ctrlKey) return;
      const pressed = this.#cells.indexOf(/** @type {HTMLElement} */ (target));
      onPress(pressed < 0 ? this.#cursor : this.#squareAt(pressed), pressed < 0);
    });
    this.button.addEventListener("keydown", (event) => {
      const action = readKey(event, settings.keys) ?? "";
      const step = STEPS[action];
      if (!step && action !== "open") return;
      event.preventDefault();
      if (!step) return event.repeat || onPress(this.#cursor, true);
      const [column, row] = this.#rotation.place(this.#cursor);
      this.#moveCursor(column + step[0], row + step[1]);
    });
  }

  /**
   * @param {Rotation} rotation
   * @param {string[]} symbols
   * @param {string} label What a press does. Left empty, it opens the square under the cursor.
   */
  draw(rotation, symbols, label) {
    const { columns, rows } = rotation;
    const { clientWidth, clientHeight } = this.room;
    const side = Math.floor(Math.min(LARGEST_SIDE, clientWidth / columns, clientHeight / rows));
    const drawn = `${[columns, clientWidth, clientHeight, label, symbols]}`;
    // Drawing the same board again would lose a press that is under way.
    if (drawn === this.#drawn) return;
    const isSameSize = columns === this.#rotation.columns && rows === this.#rotation.rows;
    const [column, row] = isSameSize ? rotation.place(this.#cursor) : [columns >> 1, rows >> 1];
    [this.#rotation, this.#drawn] = [rotation, drawn];
    this.#label = label;
    // The game's own grid says how each square looks, but only the game's board may have a grid's roles.
    const grid = new Grid(make("div"), rotation);
    grid.draw(symbols);
    this.#cells = symbols.map((_, index) => {
      const { dataset, textContent } = grid.elements[this.#squareAt(index)];
      const { x, y, ...look } = dataset;
      const cell = make("i", {
        className: (index % columns) % 2 === Math.floor(index / columns) % 2 ? "tinted" : "",
      });
      Object.assign(cell.dataset, look, textContent && { text: textContent });
      return cell;
    });
    this.button.style.cssText = `--side:${side}px;--columns:${columns}`;
    this.button.replaceChildren(...this.#cells);
    // Off whole pixels, hairlines show between the squares.
    const { x, y } = this.button.getBoundingClientRect();
    this.button.style.inset = `${-y % 1}px auto auto ${-x % 1}px`;
    this.#moveCursor(column, row);
  }

  /** @param {number} index */
  #squareAt(index) {
    const { columns } = this.#rotation;
    return this.#rotation.square(index % columns, Math.floor(index / columns));
  }

  /** @type {(column: number, row: number) => void} */
  #moveCursor(column, row) {
    const rotation = this.#rotation;
    this.#cursor = rotation.square(column, row);
    const [across, down] = rotation.place(this.#cursor);
    this.button.querySelector(".cursor")?.classList.remove("cursor");
    if (!this.#label) this.#cells[down * rotation.columns + across].classList.add("cursor");
    this.button.ariaLabel = this.#label || `Start at ${rotation.name(this.#cursor)}`;
  }
}
