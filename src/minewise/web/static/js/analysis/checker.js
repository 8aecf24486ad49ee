/** @import {Settings} from "#api" */
/** @import {Draft, Edge, Part} from "./draft.js" */
import { MARGIN, penOf } from "../coach/picture.js";
import { readKey } from "../input/keys.js";
import { find, findAll, write } from "../lib/dom.js";
import { FLAG } from "../lib/symbols.js";
import { doubtsOf, placeOf, withAllConfirmed, withEdges, withSquare } from "./draft.js";
import { readSymbol } from "./painting.js";

/** @type {Record<string, string>} */
const READINGS = { 0: "blank", 8: "an 8", H: "covered", F: "a flag", "?": "hidden" };
/** How much of its neighbours a square is shown with, in squares. */
const AROUND = 0.35;

/** The card that asks about one square or edge of a picture. One press answers, and leads to the next doubt. */
export class Checker {
  /** @type {Part | undefined} */
  asked;
  #element;
  #study;

  /**
   * @param {HTMLElement} element
   * @param {{draft: Draft, picture?: HTMLCanvasElement, edit: (draft: Draft) => void, ask: (part?: Part) => void}} study
   * @param {Settings} settings
   */
  constructor(element, study, settings) {
    this.#element = element;
    this.#study = study;
    for (const button of element.querySelectorAll("button"))
      if (button.value) button.onclick = () => this.answer(button.value);
    find("#stop-checking", element).onclick = () => study.ask();
    find("#confirm-all", element).onclick = () => {
      study.edit(withAllConfirmed(study.draft));
      study.ask();
    };
    element.addEventListener("keydown", (event) => {
      const symbol = readSymbol(event) ?? (readKey(event, settings.keys) === "flag" ? FLAG : undefined);
      // A key that is held down must not confirm doubt after doubt unseen.
      if (event.repeat && event.key !== "Tab") event.preventDefault();
      else if (event.key === "Escape") study.ask();
      else if (symbol && typeof this.asked === "number") this.answer(symbol);
    });
  }

  /** Stops asking, and wipes the part of the picture that it showed. */
  reset() {
    const lens = find("canvas", this.#element);
    penOf(lens).clearRect(0, 0, lens.width, lens.height);
    this.asked = undefined;
  }

  /** @param {string} value The symbol of the square that is asked about, or the kind of the edge. */
  answer(value) {
    const [{ asked }, study] = [this, this.#study];
    if (asked === undefined) return;
    const { draft } = study;
    const [doubts, edge] = [doubtsOf(draft), /** @type {Edge} */ (value)];
    study.edit(typeof asked === "number" ? withSquare(draft, asked, value) : withEdges(draft, [asked], edge));
    study.ask(doubts[doubts.indexOf(asked) + 1] ?? doubtsOf(study.draft)[0]);
  }

  draw() {
    const [{ asked }, { draft }, element] = [this, this.#study, this.#element];
    element.hidden = asked === undefined;
    if (asked === undefined) return;
    const [doubts, isSquare] = [doubtsOf(draft), typeof asked === "number"];
    const left = doubts.length > 1 ? ` ${doubts.length} to check.` : "";
    find(".palette", element).hidden = find("canvas", element).hidden = !isSquare;
    find(".ends", element).hidden = isSquare;
    if (typeof asked === "number") this.#drawSquare(asked, left);
    else this.#say("Does the board end there?", `Its ${asked} edge is not clear.${left}`);
    write(find("#stop-checking", element), doubts.length ? "Later" : "Close");
    find("#confirm-all", element).hidden = doubts.length < 2;
    write(find("#confirm-all", element), `Confirm all ${doubts.length} as read`);
  }

  /** The button that confirms what was read. */
  get likeliest() {
    return find(typeof this.asked === "number" ? "[aria-current=true]" : ".ends .primary", this.#element);
  }

  /** @type {(square: number, left: string) => void} */
  #drawSquare(square, left) {
    const { draft, picture } = this.#study;
    const [[x, y], symbol] = [placeOf(draft, square), draft.cells[square]];
    const reading = READINGS[symbol] ?? `a ${symbol}`;
    const question = draft.unsure.includes(square) ? `Is this ${reading}?` : `Read as ${reading}`;
    this.#say(question, `Row ${y + 1}, column ${x + 1}.${left}`);
    for (const button of findAll(".palette button", this.#element))
      button.setAttribute("aria-current", `${button.getAttribute("value") === symbol}`);
    const lens = find("canvas", this.#element);
    lens.hidden = !picture;
    if (!picture) return;
    const side = picture.width / (draft.width + 2 * MARGIN);
    const [from, to, span] = [x + MARGIN - AROUND, y + MARGIN - AROUND, 1 + 2 * AROUND].map(
      (at) => at * side,
    );
    const pen = Object.assign(penOf(lens), { strokeStyle: getComputedStyle(lens).color, lineWidth: 6 });
    pen.drawImage(picture, from, to, span, span, 0, 0, lens.width, lens.height);
    const size = lens.width / (1 + 2 * AROUND);
    pen.strokeRect(AROUND * size, AROUND * size, size, size);
  }

  /** @type {(question: string, detail: string) => void} */
  #say(question, detail) {
    write(find("#asked b", this.#element), question);
    write(find("#asked small", this.#element), detail);
  }
}
