/** @import {Settings, Side} from "#api" */
/** @import {Note, Notes} from "../draw/grid.js" */
/** @import {Place} from "../lib/types.js" */
/** @import {Draft, Part} from "./draft.js" */
import { StaticBoard } from "../coach/static-board.js";
import { Rotation } from "../draw/rotation.js";
import { find } from "../lib/dom.js";
import { COVERED, FLAG } from "../lib/symbols.js";
import { HIDDEN, heightOf } from "./draft.js";
import { Edges } from "./edges.js";

/** @type {Partial<Settings>} Settings under which a press acts at once, and leaves no question mark. */
const AT_ONCE = { question_marks: false, select_first: "off" };
/** A square's side when zoomed in, and that below which a board starts zoomed in. */
const SIDE_PX = { zoomed: 30, cramped: 16 };
const ZOOM_STEP = 1.6;
/** By where the answer stands: the height that the rest of the page needs, and a square's largest side. */
const LAYOUTS = {
  beside: { others: 200, largest: 80 },
  below: { others: 284, largest: 72 },
  belowBrushes: { others: 210, largest: 48 },
};
const LEAST_ROOM_PX = 270;
const HIDDEN_NOTE = { name: "hidden", words: "hidden", conceals: true };
const UNSURE_NOTE = { name: "unsure", words: "in doubt" };

/** The board within its four edges, over the player's picture if there is one. It is never turned. */
export class Stage {
  /** @type {boolean | undefined} Undefined until the player chooses. */
  #zoomed;
  /** @type {Draft | undefined} */
  #draft;
  #element;
  #frame;
  #scroller;
  /** @type {HTMLElement[]} */
  #followed = [];

  /**
   * @param {HTMLElement} element
   * @param {Settings} settings
   * @param {(side: Side) => void} onEdge
   */
  constructor(element, settings, onEdge) {
    this.#element = element;
    this.#frame = find(".framed", element);
    this.#scroller = find(".scroll", element);
    this.edges = new Edges(this.#frame, onEdge);
    this.board = new StaticBoard(find(".static-board", element), settings, {
      largest: SIDE_PX.zoomed,
      rotate: ({ width, height }) => new Rotation(width, height, false),
    });
    this.board.controls.settings = Object.setPrototypeOf({ ...AT_ONCE }, settings);
    // A number can be painted over, so to the controls it is as good as covered.
    this.board.symbol = (square) => (this.#draft?.cells[square] === FLAG ? FLAG : COVERED);
    find("#zoom", element).onclick = () => {
      this.#zoomed = find("#zoom", element).ariaPressed !== "true";
      this.#refit();
    };
    find("#show-picture", element).onclick = () => this.#showPicture(!this.#frame.matches(".pictured"));
    addEventListener("resize", () => this.#refit());
  }

  /** @param {HTMLCanvasElement} [picture] Begins a new position. */
  reset(picture) {
    [this.#zoomed, this.#draft, this.#followed] = [undefined, undefined, []];
    this.board.discard();
    this.board.cursor = 0;
    find(".backing", this.#frame).replaceChildren(picture ?? "");
    find("#show-picture", this.#element).hidden = !picture;
    this.#showPicture(!!picture);
  }

  /**
   * @param {Draft} draft
   * @param {Notes} notes
   * @param {[Place, Note][]} beyond The notes on squares beyond a cut.
   * @param {Part} [asked] What the player is being asked about.
   */
  draw(draft, notes, beyond, asked) {
    this.#draft = draft;
    this.#fit(draft);
    /** @type {Notes} */
    const hidden = draft.cells.flatMap((symbol, square) =>
      symbol === HIDDEN ? [[square, HIDDEN_NOTE]] : [],
    );
    /** @type {Notes} */
    const unsure = draft.unsure.map((square) => [square, UNSURE_NOTE]);
    const cells = draft.cells.map((symbol) => (symbol === HIDDEN ? COVERED : symbol));
    this.board.show(cells, draft.width, [...hidden, ...unsure, ...notes]);
    this.edges.draw(draft, beyond);
    this.#frame.querySelector(".asked")?.classList.remove("asked");
    if (asked !== undefined) this.elementOf(asked).classList.add("asked");
  }

  /** @param {Part} part */
  elementOf(part) {
    return typeof part === "number" ? this.board.grid.elements[part] : this.edges.button(part);
  }

  /** @param {Part[]} parts Scrolls the board, if it must, to show as many of these as it can. The last is shown. */
  follow(parts) {
    this.#followed = parts.map((part) => this.elementOf(part));
    this.#scrollToFollowed();
  }

  /** @param {HTMLElement} element Scrolls the page to show it, as far as the board stays in view. */
  reveal(element) {
    const { top, bottom } = element.getBoundingClientRect();
    const below = bottom - document.documentElement.clientHeight;
    const distance = Math.min(below, top, this.#scroller.getBoundingClientRect().top);
    if (distance > 0) scrollBy(0, distance);
  }

  /** The depth of an edge's button. */
  get #rim() {
    return Number.parseFloat(getComputedStyle(this.#frame).getPropertyValue("--rim"));
  }

  #scrollToFollowed() {
    const boxes = this.#followed.map((element) => element.getBoundingClientRect());
    const [view, rim] = [this.#scroller.getBoundingClientRect(), this.#rim];
    /** @type {(start: "left" | "top", end: "right" | "bottom") => number} */
    function distance(start, end) {
      const room = view[end] - view[start] - 2 * rim;
      /** @param {DOMRect[]} some */
      const span = (some) => [
        Math.min(...some.map((box) => box[start])),
        Math.max(...some.map((box) => box[end])),
      ];
      const [first, last] = span(span(boxes)[1] - span(boxes)[0] > room ? boxes.slice(-1) : boxes);
      const isInView = first >= view[start] + rim && last <= view[end] - rim;
      return isInView ? 0 : (first + last - view[start] - view[end]) / 2;
    }
    if (boxes.length) this.#scroller.scrollBy(distance("left", "right"), distance("top", "bottom"));
  }

  #refit() {
    if (!this.#draft) return;
    this.#fit(this.#draft);
    this.board.refit();
    this.#scrollToFollowed();
  }

  /** @param {Draft} draft */
  #fit(draft) {
    const isBeside = getComputedStyle(this.#element).position === "sticky";
    const layout = isBeside ? "beside" : draft.isSeen ? "below" : "belowBrushes";
    const others = LAYOUTS[layout].others + find("#brushes", this.#element).offsetHeight;
    // A phone's keyboard and address bar change the window's height, but not this.
    const height = Math.max(LEAST_ROOM_PX, document.documentElement.clientHeight - others);
    const [across, down] = [this.#scroller.offsetWidth - 2 * this.#rim, height - 2 * this.#rim];
    const fitting = Math.floor(
      Math.min(across / draft.width, down / heightOf(draft), LAYOUTS[layout].largest),
    );
    const isZoomed = this.#zoomed ?? fitting < SIDE_PX.cramped;
    const side = isZoomed ? Math.max(SIDE_PX.zoomed, Math.round(fitting * ZOOM_STEP)) : Math.max(1, fitting);
    Object.assign(this.board.fit, { smallest: side, largest: side });
    this.#frame.style.setProperty("--side", `${side}px`);
    this.#frame.classList.toggle("tiny", side < SIDE_PX.cramped);
    this.#scroller.style.maxHeight = `${height}px`;
    find("#zoom", this.#element).ariaPressed = `${isZoomed}`;
  }

  /** @param {boolean} isShown */
  #showPicture(isShown) {
    this.#frame.classList.toggle("pictured", isShown);
    find("#show-picture", this.#element).ariaPressed = `${isShown}`;
  }
}
