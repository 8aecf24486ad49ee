/** @import {Area, Settings} from "#api" */
/** @import {Voice} from "../../draw/voice.js" */
import { Rotation } from "../../draw/rotation.js";
import { find, make, write } from "../../lib/dom.js";
import { clamp } from "../../lib/numbers.js";
import { StaticBoard } from "../static-board.js";
import { Run } from "./run.js";

/** A square's side, in pixels. A board that does not fit scrolls, and follows its clicks. */
const SIDE = { smallest: 9, readable: 22, largest: 48 };

/**
 * An area as it lies on the screen, in squares.
 * @param {Area} area
 * @param {Rotation} rotation
 */
export function placeArea({ left, top, right, bottom }, rotation) {
  const [a, b] = [top * rotation.width + left, bottom * rotation.width + right].map((at) =>
    rotation.place(at),
  );
  const [column, row] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return { column, row, columns: Math.abs(a[0] - b[0]) + 1, rows: Math.abs(a[1] - b[1]) + 1 };
}

/** One of the two boards, with its count of clicks and what the latest did. */
export class Pane {
  run = new Run(["H"], []);
  /** @type {Area | null} The place that is shown, if not the whole board. */
  #focus = null;
  #side = 0;

  /**
   * @param {HTMLElement} root
   * @param {Settings} settings
   * @param {Voice} voice The page's own cannot be heard from a dialog.
   */
  constructor(root, settings, voice) {
    this.root = root;
    this.porthole = find(".porthole", root);
    this.board = new StaticBoard(find(".static-board", root), settings, {
      largest: SIDE.largest,
      rotate: (size) => Rotation.of(size, settings),
    });
    this.board.voice = voice;
  }

  /** @param {Run} run Its count gets room for its last figure, so that nothing shifts as it plays. */
  load(run) {
    this.run = run;
    write(find(".tally b", this.root), 0);
    find(".tally b", this.root).style.minWidth = `${String(run.length).length}ch`;
    write(find(".tally span", this.root), `of ${run.length}`);
  }

  /**
   * Sizes the squares for the room, and frames the places.
   * @param {Rotation} rotation
   * @param {Area[]} areas The costliest places, in order.
   * @param {Area | null} focus One of them, to be shown alone.
   * @param {boolean} isZoomed
   * @returns {boolean} Whether zooming makes any difference.
   */
  layOut(rotation, areas, focus, isZoomed) {
    this.#focus = focus;
    const box = focus && placeArea(focus, rotation);
    // What a click opens lies a square beyond it.
    const columns = Math.min(rotation.columns, (box?.columns ?? Infinity) + 2);
    const rows = Math.min(rotation.rows, (box?.rows ?? Infinity) + 2);
    const { offsetWidth, offsetHeight } = this.porthole;
    const fitting = Math.floor(Math.min(offsetWidth / columns, offsetHeight / rows));
    const side = clamp(fitting, isZoomed && !focus ? SIDE.readable : SIDE.smallest, SIDE.largest);
    this.#side = this.board.fit.smallest = this.board.fit.largest = side;
    this.root.style.setProperty("--side", `${side}px`);
    const frames = areas.flatMap((area, index) => {
      if (focus && area !== focus) return [];
      const frame = make("div");
      if (!focus) frame.dataset.rank = `${index + 1}`;
      for (const [name, value] of Object.entries(placeArea(area, rotation)))
        frame.style.setProperty(`--${name}`, `${value}`);
      return frame;
    });
    find(".frames", this.root).replaceChildren(...frames);
    this.#drawBoard();
    if (box) {
      this.#centre(box.column + box.columns / 2, box.row + box.rows / 2);
      this.board.placeCursor(rotation.square(box.column, box.row));
    }
    return !focus && fitting < SIDE.readable;
  }

  /** @param {number} made How many clicks have been made. */
  show(made) {
    const { run } = this;
    run.seek(made);
    this.#drawBoard();
    write(find(".tally b", this.root), Math.min(made, run.length));
    write(find(".deed", this.root), run.describe());
    this.root.classList.toggle("done", made >= run.length);
    const next = run.latest ?? run.clicks[made];
    if (next) this.#follow(next.square);
  }

  /** The latest click in words, for those who cannot see it. */
  tell() {
    const { latest } = this.run;
    const where = latest ? `${this.board.rotation.name(latest.square)}. ` : "";
    return `${find("h2", this.root).textContent}: ${where}${this.run.describe()}`;
  }

  #drawBoard() {
    const { cells, width } = this.run.playhead;
    this.board.show(cells, width, this.run.notes(!!this.#focus));
  }

  /** @param {number} square Brought to the middle, unless it is in view. */
  #follow(square) {
    const [column, row] = this.board.rotation.place(square);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.porthole;
    // A place keeps still if it can. Elsewhere, what the click opens must be in view too.
    const margin = this.#focus ? 0.5 : 1.5;
    /** @type {(line: number, start: number, room: number) => boolean} */
    const isSeen = (line, start, room) =>
      Math.abs((line + 0.5) * this.#side - start - room / 2) <= room / 2 - margin * this.#side + 1;
    if (!isSeen(column, scrollLeft, clientWidth) || !isSeen(row, scrollTop, clientHeight))
      this.#centre(column + 0.5, row + 0.5);
  }

  /** @type {(column: number, row: number) => void} */
  #centre(column, row) {
    const { clientWidth, clientHeight } = this.porthole;
    this.porthole.scrollTo(column * this.#side - clientWidth / 2, row * this.#side - clientHeight / 2);
  }
}
