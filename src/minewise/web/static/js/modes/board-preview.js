/** @import {Settings} from "#api" */
import { Rotation } from "../draw/rotation.js";
import { drawSample } from "../draw/sample.js";
import { readKey, STEPS } from "../input/keys.js";
import { find, make } from "../lib/dom.js";
import { COVERED } from "../lib/symbols.js";

const LARGEST_SIDE = 48;
/** An untouched board with more squares is one pattern, since an element for each makes typing a size slow. */
const MOST_SQUARES = 500;

/** The start screen's board: one button, which says on which square it was pressed. */
export class BoardPreview {
  #rotation = new Rotation(1, 1, false);
  /** @type {HTMLElement[]} By square. A pattern has none. */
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
    this.button.addEventListener("click", ({ target, ctrlKey, clientX, clientY }) => {
      // Ctrl-click marks, and never opens.
      if (ctrlKey) return;
      if (target === this.button) return onPress(this.#cursor, true);
      const { x, y, width } = this.button.getBoundingClientRect();
      const side = width / this.#rotation.columns;
      onPress(
        this.#rotation.square(Math.floor((clientX - x) / side), Math.floor((clientY - y) / side)),
        false,
      );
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
   * @param {string[] | undefined} symbols Left out for an untouched board.
   * @param {string} label What a press does. Left empty, it opens the square under the cursor.
   */
  draw(rotation, symbols, label) {
    const { columns, rows } = rotation;
    const { clientWidth, clientHeight } = this.room;
    const side = Math.floor(Math.min(LARGEST_SIDE, clientWidth / columns, clientHeight / rows));
    const drawn = `${[columns, rows, clientWidth, clientHeight, label, symbols]}`;
    if (drawn === this.#drawn) return;
    const isSameSize = columns === this.#rotation.columns && rows === this.#rotation.rows;
    const [column, row] = isSameSize ? rotation.place(this.#cursor) : [columns >> 1, rows >> 1];
    [this.#rotation, this.#drawn] = [rotation, drawn];
    this.#label = label;
    const isPattern = !symbols && columns * rows > MOST_SQUARES;
    this.#cells = isPattern
      ? []
      : drawSample(this.button, rotation, symbols ?? Array(columns * rows).fill(COVERED));
    if (isPattern) this.button.replaceChildren(make("span", {}, make("i")));
    this.button.style.setProperty("--columns", `${columns}`);
    this.button.style.setProperty("--rows", `${rows}`);
    this.button.style.setProperty("--side", `${side}px`);
    this.button.style.inset = "";
    // Off whole pixels, hairlines show between the squares.
    const { x, y } = this.button.getBoundingClientRect();
    this.button.style.inset = `${-y % 1}px auto auto ${-x % 1}px`;
    this.#moveCursor(column, row);
  }

  /** @type {(column: number, row: number) => void} */
  #moveCursor(column, row) {
    const rotation = this.#rotation;
    this.#cursor = rotation.square(column, row);
    this.button.querySelector(".cursor")?.classList.remove("cursor");
    const cell = this.#cells[this.#cursor] ?? find("i", this.button);
    if (!this.#cells.length)
      cell.style.gridArea = rotation
        .place(this.#cursor)
        .map((at) => at + 1)
        .reverse()
        .join("/");
    if (!this.#label) cell.classList.add("cursor");
    this.button.ariaLabel = this.#label || `Start at ${rotation.name(this.#cursor)}`;
  }
}
