/** @import {Frame} from "#api" */
/** @import {Rotation} from "../../draw/rotation.js" */
import { countUntil } from "./search.js";

/** A path's pixels a square, and its numbers an event. */
const [SQUARE, FIELDS] = [16, 4];
const TRAIL_MS = 900;
/** The pieces of the trail, each fainter and thinner than the next. */
const TRAIL_PIECES = 6;
const RING_MS = 450;
const MOST_RINGS = 12;
/** The longest gap that is drawn as a glide. In a longer one the pointer was resting. */
const LONGEST_GLIDE_MS = 120;
const ARROW_PX = 20;

/** @type {(tag: string, attributes: Record<string, string | number>) => Element} */
function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** The pointer, its trail and its clicks, drawn over a replay's board. With no path there are only the clicks. */
export class Cursor {
  /**
   * @param {Element} element An SVG of the board's size.
   * @param {number[]} path Each event's clock, kind, x and y, end to end.
   * @param {Frame[]} frames
   */
  constructor(element, path, frames) {
    this.element = element;
    this.path = path;
    this.frames = frames;
  }

  /**
   * @param {number} clock
   * @param {number} made How many moves have been made.
   * @param {Rotation} rotation
   * @param {number} side A square's, on the screen.
   */
  draw(clock, made, rotation, side) {
    const { columns, rows, turned } = rotation;
    /** @type {(place: number[]) => number[]} */
    const turn = ([x, y]) => (turned ? [SQUARE * columns - y, x] : [x, y]);
    const shapes = this.#rings(clock, made, turn);
    if (this.path.length) {
      const step = TRAIL_MS / TRAIL_PIECES;
      for (let piece = 1; piece <= TRAIL_PIECES; piece++) {
        const end = clock - TRAIL_MS + piece * step;
        const points = this.#between(end - step, end)
          .map(turn)
          .join(" ");
        const weight = piece / TRAIL_PIECES;
        shapes.push(makeSvg("polyline", { points, opacity: 0.9 * weight, "stroke-width": 1 + 2.5 * weight }));
      }
      const transform = `translate(${turn(this.#at(clock))}) scale(${(ARROW_PX / side) * (this.#isHeld(clock) ? 0.85 : 1)})`;
      shapes.push(
        makeSvg("path", { class: "arrow", d: "M0 0v14l3.6-3.2 2.4 5.4 2.4-1.1-2.4-5.2h4.6z", transform }),
      );
    }
    this.element.setAttribute("viewBox", `0 0 ${SQUARE * columns} ${SQUARE * rows}`);
    this.element.setAttribute("width", `${side * columns}`);
    this.element.setAttribute("height", `${side * rows}`);
    this.element.replaceChildren(...shapes);
  }

  /** @type {(clock: number, made: number, turn: (place: number[]) => number[]) => Element[]} */
  #rings(clock, made, turn) {
    return this.frames
      .slice(Math.max(0, made - MOST_RINGS), made)
      .flatMap(({ kind, square, clock_ms, changes }) => {
        const age = (clock - clock_ms) / RING_MS;
        if (!square || age >= 1) return [];
        const [cx, cy] = turn(square.map((index) => SQUARE * (index + 0.5)));
        const r = (kind === "chord" ? 22 : 10) * (0.4 + 0.6 * Math.sqrt(age));
        return makeSvg("circle", {
          class: changes.length ? kind : "wasted",
          cx,
          cy,
          r,
          opacity: 1 - age * age,
        });
      });
  }

  /** @param {number} clock */
  #count(clock) {
    return countUntil(this.path.length / FIELDS, (index) => this.path[FIELDS * index], clock);
  }

  /** @param {number} index */
  #event(index) {
    return this.path.slice(FIELDS * index, FIELDS * (index + 1));
  }

  /** @param {number} clock */
  #at(clock) {
    const count = this.#count(clock);
    const [left, , ...from] = this.#event(Math.max(0, count - 1));
    const [reached = left, , ...to] = this.#event(count);
    const start = Math.max(left, reached - LONGEST_GLIDE_MS);
    if (clock <= start || reached <= start) return from;
    return from.map((pixel, axis) => pixel + ((to[axis] - pixel) * (clock - start)) / (reached - start));
  }

  /** @type {(start: number, end: number) => number[][]} */
  #between(start, end) {
    const [first, last] = [this.#count(start), this.#count(end)];
    const passed = Array.from({ length: Math.max(0, last - first) }, (_, index) =>
      this.#event(first + index).slice(2),
    );
    return [this.#at(start), ...passed, this.#at(end)];
  }

  /** @param {number} clock A press is an odd kind, and a release the even one after it. */
  #isHeld(clock) {
    let index = this.#count(clock) - 1;
    while (this.path[FIELDS * index + 1] === 0) index--;
    return this.path[FIELDS * index + 1] % 2 === 1;
  }
}
