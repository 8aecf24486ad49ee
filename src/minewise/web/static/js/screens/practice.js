/** The page that asks for a practice board by its size and a range of 3BV. */
/** @import {Usual3bv} from "#api" */
/** @import {Range} from "../modes/bbbv-range.js" */
/** @import {Context, Screen} from "./types.js" */
import { describeRange, find, findAll, make, write } from "../lib/dom.js";
import { chartOf, suggestRanges } from "../modes/bbbv-range.js";
import { BoardPicker } from "../modes/board-picker.js";
import { explain } from "../sync/client.js";
import plainScreen from "./plain.js";

/** How many sizes keep their last range. */
const MOST_REMEMBERED = 20;
/** A size that is being typed passes through others, and each would cost the server a sample. */
const TYPING_MS = 250;

/** @type {Screen} */
export default function practiceScreen(root, context) {
  plainScreen(root, context);
  new RangePicker(find("form#picker", root), context).follow();
}

/**
 * Stands in for the settings. Those come with every page, so the last choice stays on the device instead.
 * @param {Context} context
 */
function readChoice({ client, settings }) {
  const { board, custom } = settings.values;
  const saved = {
    ranges: [],
    practice_board: board,
    practice_custom: custom,
    ...client.readLocal("practice"),
  };
  const values = { ...settings.values, ...saved };
  /** @param {object} changes */
  function change(changes) {
    client.writeLocal("practice", Object.assign(saved, changes));
    Object.assign(values, changes);
  }
  return { client, values, change };
}

class RangePicker extends BoardPicker {
  #form;
  #choice;
  #shownSize = "";
  /** @type {Usual3bv | undefined} */
  #usual;
  /** @type {Range[]} */
  #suggested = [];
  /** @type {Promise<void> | undefined} */
  #asking;

  /**
   * @param {HTMLFormElement} form
   * @param {Context} context
   */
  constructor(form, context) {
    const choice = readChoice(context);
    super(form, choice, () => this.follow());
    this.#form = form;
    this.#choice = choice;
    // On each button itself, so that the fields are filled before the form hears of it.
    for (const [index, band] of findAll("[name=band]", form).entries())
      band.addEventListener("input", () => this.#fill(this.#suggested[index]));
  }

  get path() {
    return `/${this.slot()}/${this.#range.join("-")}`;
  }

  /** The limit is that of no-guess boards. */
  async showLimit() {}

  async play() {
    this.follow();
    if (!this.#form.least.value && !this.#form.most.value) await this.#asking;
    const fault = this.size && this.#check(true);
    if (fault) return fault.focus();
    const ranges = new Map(this.#choice.values.ranges);
    ranges.delete(this.#shownSize);
    if (this.size)
      this.#choice.change({ ranges: [[this.#shownSize, this.#range], ...ranges].slice(0, MOST_REMEMBERED) });
    super.play();
  }

  /** Brings the range and its advice into line with the fields. */
  follow() {
    const { size } = this;
    const isTyped = !!this.#shownSize && this.#form.board.value === "custom";
    if (size && size.join("x") !== this.#shownSize) {
      [this.#shownSize, this.#usual, this.#suggested, this.#asking] = [
        size.join("x"),
        undefined,
        [],
        undefined,
      ];
      this.#form.least.max = size[0] * size[1] - size[2];
      this.#fill(new Map(this.#choice.values.ranges).get(this.#shownSize));
      write(find("#usual", this.#form), "…");
    }
    if (size) this.#asking ??= this.#askForUsual(size, isTyped ? TYPING_MS : 0);
    this.#draw();
  }

  /** @returns {Range} */
  get #range() {
    return [Number(this.#form.least.value), Number(this.#form.most.value)];
  }

  /** @param {Range} [range] */
  #fill(range) {
    [this.#form.least.value, this.#form.most.value] = range ?? ["", ""];
  }

  /** @type {(size: number[], delayMs: number) => Promise<void>} */
  async #askForUsual([width, height, mines], delayMs) {
    const [form, asked] = [this.#form, this.#shownSize];
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    if (asked !== this.#shownSize) return;
    /** @type {Usual3bv | Error} */
    const usual = await this.#choice.client
      .call("GET", `usual-3bv?width=${width}&height=${height}&mines=${mines}`)
      .catch((error) => error);
    if (asked !== this.#shownSize) return;
    if (!("boards" in usual)) {
      // The next input, or Play, asks again.
      this.#asking = undefined;
      return write(find("#usual", form), explain(usual));
    }
    const { least_3bv: least, most_3bv: most } = usual;
    const words =
      least === most
        ? `Nearly all boards of this size have ${least}.`
        : `Nine in ten boards of this size have ${least} to ${most}.`;
    write(find("#usual", form), words);
    [this.#usual, this.#suggested] = [usual, suggestRanges(usual, Number(form.least.max))];
    if (!form.least.value && !form.most.value) this.#fill(this.#suggested[0]);
    this.#draw();
  }

  #draw() {
    const [least, most] = this.#range;
    const isValid = !this.#check(false);
    for (const [index, band] of [...this.#form.band].entries()) {
      const range = this.#suggested[index];
      band.disabled = !range;
      band.checked = `${range}` === `${this.#range}`;
      write(find("small", band.parentElement), range ? [...new Set(range)].join("–") : "…");
    }
    const safe = Number(this.#form.least.max);
    const ends = [...this.#suggested.flat(), ...(isValid ? [least, Math.min(most, safe)] : [])];
    const chart = this.#usual ? chartOf(this.#usual.boards, [Math.min(...ends), Math.max(...ends)]) : [];
    const bars = chart.map((bar) => {
      const element = make("i", {
        className: isValid && bar.most >= least && bar.least <= most ? "chosen" : "",
      });
      element.style.setProperty("--share", `${bar.share}`);
      return element;
    });
    find("#spread", this.#form).replaceChildren(...bars);
  }

  /**
   * @param {boolean} mayComplain A range passes through bad ones as it is typed, so only Play starts a complaint.
   * @returns {HTMLInputElement | undefined} The first field that is out of range.
   */
  #check(mayComplain) {
    const { least, most } = this.#form;
    most.min = least.validity.valid ? Number(least.value) : 1;
    /** @type {HTMLInputElement[]} */
    const fields = [least, most];
    const [fault, complaint] = [
      fields.find((field) => !field.validity.valid),
      find("#bbbv-fault", this.#form),
    ];
    const shown = mayComplain || complaint.textContent ? fault : undefined;
    for (const field of fields) field.ariaInvalid = `${field === shown}`;
    write(complaint, shown ? describeRange(shown) : "");
    return fault;
  }
}
