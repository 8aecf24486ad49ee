/** @import {Hint} from "#api" */
/** @import {Rotation} from "../draw/rotation.js" */
/** @import {Notes} from "../draw/grid.js" */
import { make, write } from "../lib/dom.js";
import { noteAt, stepNotes } from "./notes.js";
import { nodesOf, textOf } from "./wording.js";

/** A hint in words, one step at a time. Step -1 only lights up the numbers to look at. */
export class HintCard {
  /** @type {Hint | null} */
  hint = null;
  step = 0;
  #headline = make("strong");
  #reason = make("span");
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
      make("p", {}, this.#headline, this.#reason),
      make("div", {}, this.#count, this.#back, this.#next, ...more),
    );
  }

  get hasMore() {
    return this.step < (this.hint?.steps.length ?? 0) - 1;
  }

  get #shown() {
    return this.step < 0 ? this.hint?.look : this.hint?.steps[this.step];
  }

  /** The verdict to keep in view, with its square ringed, for as long as the steps are about it. */
  get #verdict() {
    return this.step >= 0 && !this.#shown?.guess ? this.hint : null;
  }

  /** What to say aloud. The verdict is said once. */
  get text() {
    const parts = [this.step ? null : this.#verdict, this.#shown];
    return parts.flatMap((part) => (part ? textOf(part.words, this.rotation()) : [])).join(" ");
  }

  /** @type {(width?: number) => Notes} The width is that of the rows by which the squares are numbered. */
  notes(width = this.rotation().width) {
    const [shown, verdict] = [this.#shown, this.#verdict];
    if (!shown) return [];
    if (this.step < 0) return noteAt(shown.numbers, width, { name: "lit", words: "lit" });
    const answer = noteAt(verdict ? [verdict.square] : [], width, { name: "answer", words: "the hint" });
    return [...stepNotes(shown, width), ...answer];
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
    const [shown, verdict, rotation] = [this.#shown, this.#verdict, this.rotation()];
    write(this.#headline, verdict ? `${textOf(verdict.words, rotation)} ` : "");
    this.#reason.replaceChildren(...(shown ? nodesOf(shown.words, rotation) : []));
    this.#count.textContent = count > 1 && this.step >= 0 ? `Step ${this.step + 1} of ${count}` : "";
    this.#next.textContent = this.step < 0 ? "Show me" : "Next";
    const focused = document.activeElement;
    this.#back.hidden = this.step < 1;
    this.#next.hidden = !this.hasMore;
    this.element.hidden = !this.hint;
    if (focused === this.#next || focused === this.#back) {
      /** @type {HTMLElement | null} */ (
        this.element.querySelector(focused.closest("[hidden]") ? "button:not([hidden])" : ":focus")
      )?.focus();
    }
    this.onChange();
  }
}
