/** @import {Settings} from "#api" */
import { Rotation } from "../draw/rotation.js";
import { drawSample } from "../draw/sample.js";
import { readKey, STEPS } from "../input/keys.js";
import { find } from "../lib/dom.js";

const LARGEST_SIDE = 48;

/** The start screen's board: one button, which says on which square it was pressed. */
export class BoardPreview {
  #rotation = new Rotation(1, 1, false);
  /** @type {HTMLElement[]} By square. */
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
      onPress(pressed < 0 ? this.#cursor : pressed, pressed < 0);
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
    if (drawn === this.#drawn) return;
    const isSameSize = columns === this.#rotation.columns && rows === this.#rotation.rows;
    const [column, row] = isSameSize ? rotation.place(this.#cursor) : [columns >> 1, rows >> 1];
    [this.#rotation, this.#drawn] = [rotation, drawn];
    this.#label = label;
    this.#cells = drawSample(this.button, rotation, symbols);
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
    if (!this.#label) this.#cells[this.#cursor].classList.add("cursor");
    this.button.ariaLabel = this.#label || `Start at ${rotation.name(this.#cursor)}`;
  }
}
