/** @import {Side} from "#api" */
/** @import {Note} from "../draw/grid.js" */
/** @import {Place} from "../lib/types.js" */
/** @import {Draft, Edge} from "./draft.js" */
import { find, make } from "../lib/dom.js";
import { heightOf, SIDES } from "./draft.js";

/** @type {Record<Edge, string>} */
const WORDS = { wall: "the board ends here", cut: "cut, so the board may go on", unsure: "in doubt" };

/** @type {(draft: Draft, side: Side) => Place[]} The top and the bottom have the corners. */
function placesBeyond(draft, side) {
  const [width, height] = [draft.width, heightOf(draft)];
  return side === "top" || side === "bottom"
    ? Array.from({ length: width + 2 }, (_, x) => [x - 1, side === "top" ? -1 : height])
    : Array.from({ length: height }, (_, y) => [side === "left" ? -1 : width, y]);
}

/** The four buttons round a board. Each is a wall, or the unknown squares beyond a cut. */
export class Edges {
  #frame;

  /**
   * @param {HTMLElement} frame
   * @param {(side: Side) => void} onPress
   */
  constructor(frame, onPress) {
    this.#frame = frame;
    for (const side of SIDES) this.button(side).onclick = () => onPress(side);
  }

  /** @param {Side} side */
  button(side) {
    return find(`[data-side=${side}]`, this.#frame);
  }

  /**
   * @param {Draft} draft
   * @param {[Place, Note][]} notes On squares beyond a cut.
   */
  draw(draft, notes) {
    for (const side of SIDES) {
      const [button, places, edge] = [this.button(side), placesBeyond(draft, side), draft.edges[side]];
      this.#frame.dataset[side] = button.dataset.kind = edge;
      button.ariaLabel = `${side[0].toUpperCase()}${side.slice(1)} edge: ${WORDS[edge]}`;
      const strip = find(".sample", button);
      // New squares would lose a press that is under way.
      if (strip.children.length !== places.length) strip.replaceChildren(...places.map(() => make("i")));
      for (const [index, place] of places.entries()) {
        const names = notes.flatMap(([other, note]) => (`${other}` === `${place}` ? note.name : []));
        if (names.length) strip.children[index].setAttribute("data-note", names.join(" "));
        else strip.children[index].removeAttribute("data-note");
      }
    }
  }
}
