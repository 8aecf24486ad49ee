/** @import {Settings} from "#api" */
/** @import {Note, Notes} from "../draw/grid.js" */
/** @import {SquareMove} from "../input/controls.js" */
/** @import {Point} from "../lib/types.js" */
import { selectsFirst } from "../draw/fit.js";
import { Grid } from "../draw/grid.js";
import { Rotation } from "../draw/rotation.js";
import { Voice } from "../draw/voice.js";
import { listenToMoveKeys } from "../input/board-keys.js";
import { Controls } from "../input/controls.js";
import { explore } from "../input/exploring.js";
import { readKey } from "../input/keys.js";
import { listenToPointers } from "../input/pointers.js";
import { make } from "../lib/dom.js";
import { clamp } from "../lib/numbers.js";
import { rowsOf } from "../lib/symbols.js";

/** @type {Record<string, Note>} */
const KNOWN = {
  M: { name: "found-mine", words: "known mine" },
  S: { name: "found-safe", words: "known safe" },
};

/**
 * @typedef {object} Fit
 * @property {number} largest A square's largest side.
 * @property {number} [smallest] Below this side the board scrolls.
 * @property {() => number} [height] The room that there is.
 * @property {(size: {width: number, height: number}) => Rotation} [rotate] Left out to turn only a board that is too wide.
 */

/** A page that last scrolled longer ago than this has come to rest. */
const GLIDE_MS = 100;

/** A board outside a live game: a replay, a puzzle or the analysis board. It scrolls if it must. */
export class StaticBoard {
  /** @type {((kind: SquareMove, square: number) => void) | null} Takes a move. Null on a still board. */
  onMove = null;
  /** Called when the window has turned the board, so that its rows and columns have new names. */
  onTurn = () => {};
  cursor = 0;
  selected = false;
  touch = false;
  #side = 0;
  /** @type {string[]} */
  cells = [];
  /** @type {Notes} */
  #notes = [];

  /**
   * @param {HTMLElement} element
   * @param {Settings} settings
   * @param {Fit} fit
   */
  constructor(element, settings, fit) {
    this.element = element;
    this.fit = { smallest: 20, height: () => Infinity, ...fit };
    this.rotation = new Rotation(1, 1, false);
    this.grid = new Grid(element, this.rotation);
    this.voice = new Voice(findLiveRegion());
    this.controls = new Controls(this, settings);
    listenToPointers(this.controls, { stop: watchGliding() });
    listenToMoveKeys(this.controls);
    element.addEventListener("keydown", async (event) => {
      const found = explore(readKey(event, settings.keys) ?? "", this.grid.names, this.cursor);
      if (found === undefined) return;
      event.preventDefault();
      if (typeof found !== "number") return this.voice.say(await found);
      this.controls.pointer = undefined;
      this.moveCursor(found, false);
      this.focusCursor();
    });
    element.addEventListener("pointerdown", () => element.classList.add("by-pointer"));
    addEventListener("keydown", () => element.classList.remove("by-pointer"));
    addEventListener("resize", () => this.refit());
  }

  get playable() {
    return !!this.onMove;
  }

  get selecting() {
    return this.playable && selectsFirst(this.controls.settings.select_first, this.#side, this.touch);
  }

  /** @param {number} square */
  symbol(square) {
    return this.cells[square];
  }

  /** @type {(kind: SquareMove, square: number) => void} */
  move(kind, square) {
    const news = this.grid.watch(square);
    this.onMove?.(kind, square);
    this.voice.say(news(), "square");
  }

  /** @param {number[] | null} squares */
  press(squares) {
    this.grid.tag("pressed", squares ?? []);
  }

  refit() {
    const { turned, width } = this.rotation;
    if (this.cells.length) this.show(this.cells, width, this.#notes);
    if (turned !== this.rotation.turned) this.onTurn();
  }

  get rows() {
    return rowsOf(this.cells.join(""), this.rotation.width);
  }

  /** @param {EventTarget | null} target */
  squareOf(target) {
    return this.grid.elements.indexOf(/** @type {HTMLElement} */ (target));
  }

  /** @param {Point} point */
  squareAt({ x, y }) {
    const square = this.squareOf(document.elementFromPoint(x, y));
    return square < 0 ? undefined : square;
  }

  /** @type {(square: number, selected?: boolean) => void} */
  placeCursor(square, selected = false) {
    [this.cursor, this.selected] = [square, selected && this.selecting];
    this.grid.placeCursor(square);
    this.grid.tag("selected", this.selected ? [square] : []);
  }

  /** @type {(square: number, selected: boolean) => void} Moves the focus too, so the keys go on from it. */
  moveCursor(square, selected) {
    this.placeCursor(square, selected);
    this.grid.elements[square].focus({ preventScroll: true });
  }

  focusCursor() {
    this.grid.elements[this.cursor].focus();
  }

  /** Makes the next `show` a new board, which no press that was meant for this one can reach. */
  discard() {
    this.controls.cancel();
    this.cells = [];
  }

  /**
   * @param {string[]} cells
   * @param {number} width
   * @param {Notes} [notes]
   */
  show(cells, width, notes = []) {
    const height = cells.length / width;
    const room = /** @type {HTMLElement} */ (this.element.parentElement).clientWidth;
    const { largest, smallest, rotate } = this.fit;
    const tooWide = width > height && innerHeight > innerWidth && room / width < smallest;
    const rotation = rotate?.({ width, height }) ?? new Rotation(width, height, tooWide);
    if (JSON.stringify(rotation) !== JSON.stringify(this.rotation) || !this.cells.length) {
      this.rotation = rotation;
      this.grid = new Grid(this.element, rotation);
      this.placeCursor(Math.min(this.cursor, cells.length - 1));
    }
    const side = Math.floor(Math.min(room / rotation.columns, this.fit.height() / rotation.rows));
    this.#side = clamp(side, smallest, largest);
    this.element.style.setProperty("--side", `${this.#side}px`);
    this.cells = cells;
    this.#notes = notes;
    this.grid.draw(cells.map((symbol) => (symbol in KNOWN ? "H" : symbol)));
    /** @type {Notes} */
    const known = cells.flatMap((symbol, square) => (symbol in KNOWN ? [[square, KNOWN[symbol]]] : []));
    this.grid.annotate([...known, ...notes]);
  }
}

/** The one that all of a page's boards share. */
const findLiveRegion = () =>
  document.getElementById("live") ??
  document.body.appendChild(
    make("p", { id: "live", className: "unseen", ariaLive: "polite", ariaAtomic: "true" }),
  );

/** @returns {() => boolean} Whether the page is still gliding from a finger that the browser took to scroll it. */
function watchGliding() {
  let [isFlung, scrolledAt] = [false, 0];
  for (const type of ["pointercancel", "pointerup"])
    addEventListener(type, () => (isFlung = type === "pointercancel"));
  addEventListener("scroll", (event) => (scrolledAt = event.timeStamp), true);
  return () => isFlung && performance.now() - scrolledAt < GLIDE_MS;
}
