/** @import {Facing} from "../draw/facing.js" */
/** @import {Hint, Notes} from "./notes.js" */
import { make } from "../lib/dom.js";
import { asItLies, noteAt, stepNotes } from "./notes.js";

/** A hint in words, one step at a time. Step -1 only lights up the numbers to look at. */
export class Advice {
  /** @type {Hint | null} */
  hint = null;
  step = 0;
  #words = make("p");
  #count = make("small");
  #back = make("button", { className: "button", onclick: () => this.turn(-1) }, "Back");
  #next = make("button", { className: "button primary", onclick: () => this.turn(1) });

  /**
   * @param {HTMLElement} element
   * @param {() => Facing} facing
   * @param {() => void} onChange
   * @param {HTMLElement[]} more Further buttons.
   */
  constructor(element, facing, onChange, ...more) {
    this.element = element;
    this.facing = facing;
    this.onChange = onChange;
    element.append(this.#words, make("div", {}, this.#count, this.#back, this.#next, ...more));
  }

  get text() {
    const { hint, step } = this;
    if (!hint) return "";
    // A guess's own step names its square.
    const lead =
      step || hint.verdict === "guess"
        ? ""
        : `${hint.headline} ${hint.steps.length > 1 ? "Here is why. " : ""}`;
    if (step >= 0) return asItLies(lead + hint.steps[step].text, this.facing());
    const numbers = this.#lookAt.length;
    const counter = hint.uses_counter ? " and the Mines counter" : "";
    return numbers
      ? `Look at the lit ${numbers > 1 ? "numbers" : "number"}${counter}.`
      : "Look at the Mines counter.";
  }

  /** The numbers of the argument's last step: those that only prove its mines would light half the board. */
  get #lookAt() {
    const last = this.hint?.steps.findLast((step) => !step.guess)?.numbers ?? [];
    const all = this.hint?.because ?? [];
    return all.length > 4 ? last : all;
  }

  /** @returns {Notes} */
  notes() {
    const { hint, step } = this;
    const { width } = this.facing();
    if (!hint) return [];
    if (step < 0) return noteAt(this.#lookAt, width, { name: "lit", words: "lit" });
    return [
      ...stepNotes(hint.steps[step], width),
      ...noteAt([hint.square], width, { name: "answer", words: "the hint" }),
    ];
  }

  /**
   * @param {Hint | null} hint
   * @param {boolean} [teasing] Whether to begin with the numbers alone.
   */
  show(hint, teasing = false) {
    this.hint = hint;
    this.step = teasing && hint?.verdict !== "guess" ? -1 : 0;
    this.turn(0);
  }

  /** @param {number} steps */
  turn(steps) {
    const count = this.hint?.steps.length ?? 0;
    this.step = Math.min(this.step + steps, count - 1);
    const parts = this.text.split(/\b(blue|orange)\b/);
    this.#words.replaceChildren(
      ...parts.map((part, index) => (index % 2 ? make("b", { className: part }, part) : part)),
    );
    this.#count.textContent = count > 1 && this.step >= 0 ? `Step ${this.step + 1} of ${count}` : "";
    this.#next.textContent = this.step < 0 ? "Show me" : "Next";
    const focused = document.activeElement;
    this.#back.hidden = this.step < 1;
    this.#next.hidden = this.step >= count - 1;
    this.element.hidden = !this.hint;
    if (focused === this.#next || focused === this.#back) {
      /** @type {HTMLElement | null} */ (
        this.element.querySelector(focused.closest("[hidden]") ? "button:not([hidden])" : ":focus")
      )?.focus();
    }
    this.onChange();
  }
}
