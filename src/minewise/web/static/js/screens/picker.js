/** @import {Preferences} from "../sync/preferences.js" */
import { find, write } from "../lib/dom.js";

/** The form that picks a board. The limits that it checks come from the server, in its fields. */
export class BoardPicker {
  #form = /** @type {HTMLFormElement} */ (find("#picker"));
  #limitFor = "";

  /**
   * @param {Preferences} preferences
   * @param {() => void} onChange
   */
  constructor(preferences, onChange) {
    this.preferences = preferences;
    const form = this.#form;
    const { board, custom, no_guess, grade, marked_start } = preferences.values;
    for (const [name, value] of Object.entries({ board, grade: grade ?? "", ...custom }))
      form[name].value = value;
    form.no_guess.checked = no_guess;
    form.marked_start.checked = marked_start;
    form.addEventListener("input", () => {
      this.#draw();
      onChange();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#play();
    });
    this.#draw();
  }

  /**
   * The name of a board's saved game and records, which is also the path of its page.
   * @param {string} [board]
   */
  slot(board = this.#form.board.value) {
    const size = Object.values(this.#custom()).join("x");
    const kind = this.#form.dataset.mode ?? (this.#form.no_guess.checked ? "no-guess" : "classic");
    const preset = this.#form.querySelector(`[data-size="${size}"]`)?.getAttribute("value");
    return `${kind}/${board === "custom" ? (preset ?? size) : board}`;
  }

  #custom() {
    const { width, height, mines } = this.#form;
    return { width: Number(width.value), height: Number(height.value), mines: Number(mines.value) };
  }

  #play() {
    const form = this.#form;
    const board = form.board.value;
    const fault = board === "custom" && this.#checkCustom();
    if (fault) return fault.focus();
    const options = { grade: form.grade.value || null, marked_start: form.marked_start.checked };
    const no_guess = form.no_guess.checked;
    this.preferences.change({
      board,
      no_guess,
      ...options,
      ...(board === "custom" && { custom: this.#custom() }),
    });
    const query = Object.entries(options).flatMap(([name, value]) =>
      no_guess && value && !form.dataset.mode ? `${name}=${value}` : [],
    );
    location.assign(`/${this.slot()}${query.length ? "?" : ""}${query.join("&")}`);
  }

  #draw() {
    const form = this.#form;
    find("#custom").hidden = form.board.value !== "custom";
    find("#no-guess-options").hidden = !form.no_guess.checked;
    const { width, height, mines } = this.#custom();
    const fault = this.#checkCustom();
    write(find("#density"), fault ? "" : `${((100 * mines) / (width * height)).toFixed(1)}% mines.`);
    const noGuess = form.no_guess.checked || form.dataset.mode;
    const wanted = noGuess && form.board.value === "custom" && (!fault || fault === form.mines);
    this.#showLimit(wanted ? `width=${width}&height=${height}` : "");
  }

  /** @param {string} query */
  async #showLimit(query) {
    if (query === this.#limitFor) return;
    this.#limitFor = query;
    const limits =
      query && (await this.preferences.link.call("GET", `no-guess-limit?${query}`).catch(() => null));
    if (query !== this.#limitFor) return;
    write(find("#limit"), limits ? `No-guess works up to ${limits.no_guess_mines} mines at this size.` : "");
  }

  /** @returns {HTMLInputElement | undefined} The first field that is out of range. */
  #checkCustom() {
    const { width, height, mines } = this.#form;
    mines.max = width.value * height.value - mines.dataset.reserved;
    /** @type {HTMLInputElement[]} */
    const fields = [width, height, mines];
    const fault = fields.find((field) => !field.validity.valid);
    for (const field of fields) field.ariaInvalid = `${field === fault}`;
    const range = fault && `${fault.dataset.name} must be a whole number from ${fault.min} to ${fault.max}.`;
    write(find("#range"), range ?? "");
    return fault;
  }
}
