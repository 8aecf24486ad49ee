/** @import {Hint} from "#api" */
/** @import {Rotation} from "../draw/rotation.js" */
/** @import {Notes} from "../draw/grid.js" */

import { nodesOf, textOf } from "../draw/wording.js";
import { findAll, make } from "../lib/dom.js";
import { noteAt, pointedNotes, stepNotes } from "./notes.js";

/** The length past which a step is set smaller on a phone. */
const WORDY = 110;

/** A hint in words, one step at a time. Step -1 only points at the numbers to look at. */
export class HintCard {
  /** @type {Hint | null} */
  hint = null;
  step = 0;
  #reason = make("span");
  #closing = make("strong");
  #count = make("small");
  #back = make("button", { className: "button", onclick: () => this.turn(-1) }, "Back");
  #next = make("button", { className: "button primary", onclick: () => this.turn(1) });

  /**
   * @param {HTMLElement} element
   * @param {() => Rotation} rotation
   * @param {() => void} onChange
   * @param {HTMLElement[]} more Further buttons.
   */
  constructor(element, rotation, onChange, ...more) {
    this.element = element;
    this.rotation = rotation;
    this.onChange = onChange;
    element.append(
      make("p", {}, this.#reason, " ", this.#closing),
      make("div", {}, this.#count, this.#back, this.#next, ...more),
    );
  }

  get hasMore() {
    return !!this.hint && this.step < this.hint.steps.length - 1;
  }

  get #shown() {
    return this.step < 0 ? this.hint?.look : this.hint?.steps[this.step];
  }

  /** The square that the steps so far have led to. It is not given away before that. */
  get answer() {
    const { hint, step } = this;
    if (!hint || step < 0) return null;
    return (
      hint.steps[step].guess ??
      (step === hint.steps.findLastIndex(({ guess }) => !guess) ? hint.square : null)
    );
  }

  /** What is left to say after the last step, which ends on its own conclusion. */
  get #ending() {
    return this.hint?.wrong_flag && this.answer ? this.hint : null;
  }

  /** What to say aloud. */
  get text() {
    const parts = [this.#shown, this.#ending];
    return parts.flatMap((part) => (part ? textOf(part.words, this.rotation()) : [])).join(" ");
  }

  /** @type {(width?: number) => Notes} The width is that of the rows by which the squares are numbered. */
  notes(width = this.rotation().width) {
    const [shown, ending, { answer }] = [this.#shown, this.#ending, this];
    return [
      ...(shown ? stepNotes(shown, width) : []),
      ...(ending ? pointedNotes(ending.words, width) : []),
      ...noteAt(answer ? [answer] : [], width, { name: "answer", words: "the hint" }),
    ];
  }

  /**
   * @param {Hint | null} hint
   * @param {boolean} [numbersFirst] Whether to begin with the numbers alone.
   */
  show(hint, numbersFirst = false) {
    this.hint = hint;
    this.step = numbersFirst && hint?.look ? -1 : 0;
    this.turn(0);
  }

  /** @param {number} steps */
  turn(steps) {
    const count = this.hint?.steps.length ?? 0;
    this.step = Math.min(this.step + steps, count - 1);
    const [shown, ending, rotation] = [this.#shown, this.#ending, this.rotation()];
    this.#closing.replaceChildren(...(ending ? nodesOf(ending.words, rotation) : []));
    this.#reason.replaceChildren(...(shown ? nodesOf(shown.words, rotation) : []));
    this.element.classList.toggle("wordy", (this.#reason.firstChild?.textContent?.length ?? 0) > WORDY);
    const place = count > 1 && this.step >= 0 ? `Step ${this.step + 1} of ${count}` : "";
    const pattern =
      shown?.pattern && shown.pattern !== "counter" ? `This trick is called “${shown.pattern}”` : "";
    this.#count.replaceChildren(...[place, pattern].map((text) => make("span", {}, text)));
    this.#next.textContent = this.step < 0 ? "Show me" : "Next";
    const focused = document.activeElement;
    this.#back.hidden = this.step < 1;
    this.#next.hidden = !this.hasMore;
    this.element.hidden = !this.hint;
    this.onChange();
    // From a button that has gone, the focus moves on to the next, and not back to Back.
    if ((focused === this.#next || focused === this.#back) && focused.closest("[hidden]")) {
      const buttons = findAll("button:not([hidden], .unseen)", this.element);
      (buttons.find((button) => button !== this.#back) ?? buttons[0])?.focus();
    }
  }
}
