import { find, write } from "../lib/dom.js";

const SHOWN_MS = 6000;

/** A passing message, with Undo where there is something to undo. */
export class Notice {
  #element = find("#notice");
  /** @type {(() => void) | undefined} */
  #undo;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {string} text
   * @param {() => void} [undo]
   */
  show(text, undo) {
    write(find("span", this.#element), text);
    this.#undo = undo;
    find("button", this.#element).hidden = !undo;
    this.#element.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#hide(), SHOWN_MS);
  }

  undo() {
    this.#undo?.();
    this.#hide();
  }

  #hide() {
    this.#undo = undefined;
    this.#element.hidden = true;
  }
}
