/** @import {Settings} from "#api" */
/** @import {Point} from "../lib/types.js" */
/** @import {Room, Space} from "./fit.js" */
import { find } from "../lib/dom.js";
import { clamp } from "../lib/numbers.js";
import { chooseFit, LARGEST, leastSide, MOUSE, sideToFit, TOUCH } from "./fit.js";

const ZOOM_STEP = 1.25;
const FLING_DECAY_MS = 300;
const FLING_STOPS_AT = 0.08;
/** The counters and the face need this much. */
const NARROWEST_ROOM = 280;

/** The size of a square, and which part of the board is in view. */
export class Viewport {
  /** @type {(() => void)[]} Called when the squares' size or the room may have changed. */
  listeners = [];
  /** A square's side in whole pixels. */
  side = 0;
  /** The side without a hint or a result pressing on the board, and the side at which all of it shows. */
  usual = 0;
  whole = 0;
  scrolls = false;
  /** @type {Space} */
  #space = {
    columns: 1,
    rows: 1,
    room: [0, 0],
    roomNow: [0, 0],
    squarePx: null,
    pointer: MOUSE,
    selectFirst: "auto",
  };
  /** The side that the player zoomed to, or 0. It is unrounded, so that small wheel steps add up. */
  chosen = 0;
  #fling = 0;
  #root;
  #frame;
  #scroller;
  #board;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#frame = find("#frame", root);
    this.#scroller = find("#scroller", root);
    this.#board = find("#board", root);
  }

  /** How far a finger may slide and still tap, on a board that it cannot drag. */
  get slop() {
    return this.scrolls ? 0 : this.side / 2;
  }

  /** The scroll position, to come back to. */
  get place() {
    return [this.#scroller.scrollLeft, this.#scroller.scrollTop];
  }

  set place([left, top]) {
    this.#scroller.scrollTo(left, top);
  }

  /**
   * Places the dock and sizes the squares. The room is measured afresh, so the last result has no part in the next.
   * @param {{columns: number, rows: number}} board
   * @param {Settings} settings
   */
  fit({ columns, rows }, { select_first: selectFirst, square_px: squarePx }) {
    const { classList } = find("main", this.#root);
    classList.add("measuring", "least");
    const [below, beside] = [false, true].map((isBeside) => {
      classList.toggle("beside", isBeside);
      const room = this.#measure();
      return { room, side: Math.min(sideToFit({ columns, rows }, room), squarePx ?? LARGEST) };
    });
    const isBeside = classList.toggle("beside", beside.side > below.side && beside.room[0] >= NARROWEST_ROOM);
    classList.remove("least");
    const [{ room }, roomNow] = [isBeside ? beside : below, this.#measure()];
    classList.remove("measuring");
    const pointer = matchMedia("(pointer: coarse)").matches ? TOUCH : MOUSE;
    this.#space = { columns, rows, room, roomNow, squarePx, pointer, selectFirst };
    this.#resize();
  }

  /**
   * Glides to show as much of a change as it can, without losing sight of where the player pressed.
   * @param {number[][]} places Columns and rows.
   * @param {number[]} pressed
   * @returns {boolean} Whether a finger that was on its way would now land on another square.
   */
  follow(places, pressed) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#scroller;
    const [left, top] = [
      [scrollLeft, clientWidth],
      [scrollTop, clientHeight],
    ].map(([now, length], axis) => {
      const lines = places.map((place) => place[axis]);
      const [first, last] = [Math.min(...lines) * this.side, (Math.max(...lines) + 1) * this.side - length];
      const here = pressed[axis] * this.side;
      if (first >= now && last <= now) return now;
      const wanted = clamp(
        now,
        Math.min(first - this.side, last + this.side),
        Math.max(first - this.side, last + this.side),
      );
      return clamp(wanted, here + this.side - length, here);
    });
    const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
    this.#scroller.scrollTo({ left, top, behavior });
    return Math.hypot(left - scrollLeft, top - scrollTop) > this.side / 4;
  }

  /**
   * @param {number} steps Zero goes back to the usual size.
   * @param {Point} [point] What stays in place; the middle if left out.
   */
  zoom(steps, point) {
    this.zoomTo(steps && (this.chosen || this.side) * ZOOM_STEP ** steps, point);
  }

  /**
   * Laying out every square is too slow to follow fingers, so the board is only scaled until they lift.
   * @param {number} scale
   * @param {Point} from
   * @param {Point} to
   * @param {boolean} done
   */
  pinch(scale, from, to, done) {
    const { style } = this.#board;
    style.transform = "";
    const side = this.#withinLimits(this.side * scale);
    if (done) return this.zoomTo(side, from, to);
    const { left, top } = this.#board.getBoundingClientRect();
    style.transformOrigin = `${from.x - left}px ${from.y - top}px`;
    style.transform = `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(${side / this.side})`;
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#scroller.scrollBy(-dx, -dy);
  }

  /**
   * @param {number} vx
   * @param {number} vy
   * @param {number} [since]
   */
  fling(vx, vy, since = performance.now()) {
    this.#fling = requestAnimationFrame((now) => {
      const scroller = this.#scroller;
      const [left, top, elapsed] = [scroller.scrollLeft, scroller.scrollTop, Math.max(8, now - since)];
      this.pan(vx * elapsed, vy * elapsed);
      const decay = Math.exp(-elapsed / FLING_DECAY_MS);
      const moved = left !== scroller.scrollLeft || top !== scroller.scrollTop;
      this.#fling = 0;
      if (moved && Math.hypot(vx, vy) > FLING_STOPS_AT) this.fling(vx * decay, vy * decay, now);
    });
  }

  /** @returns {boolean} Whether the board was still gliding. */
  stop() {
    const gliding = this.#fling !== 0;
    cancelAnimationFrame(this.#fling);
    this.#fling = 0;
    return gliding;
  }

  /**
   * The column and row under a point, if the board shows there.
   * @param {Point} point
   */
  placeAt({ x, y }) {
    const scroller = this.#scroller;
    const view = scroller.getBoundingClientRect();
    const [across, down] = [x - view.left, y - view.top];
    if (across < 0 || down < 0 || across >= scroller.clientWidth || down >= scroller.clientHeight)
      return null;
    return [across + scroller.scrollLeft, down + scroller.scrollTop].map((px) => Math.floor(px / this.side));
  }

  /** @returns {Room} */
  #measure() {
    const [area, frame] = [find("#area", this.#root), this.#frame];
    return [
      area.clientWidth - 2 * Number.parseFloat(getComputedStyle(frame).paddingLeft),
      area.clientHeight - (frame.offsetHeight - this.#scroller.offsetHeight),
    ];
  }

  /** @param {number} side */
  #withinLimits(side) {
    return clamp(side, leastSide(this.#space), LARGEST);
  }

  #middle() {
    const { left, top, width, height } = this.#scroller.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  /**
   * @param {number} side Zero goes back to the usual size.
   * @param {Point} [from]
   * @param {Point} [to] Where the part of the board now at `from` ends up.
   */
  zoomTo(side, from = this.#middle(), to = from) {
    const before = this.#board.getBoundingClientRect();
    this.chosen = side && this.#withinLimits(side);
    // Zoomed right out, the board goes on fitting the window as that changes.
    if (this.chosen === chooseFit(this.#space, 0).usual) this.chosen = 0;
    this.#resize();
    const after = this.#board.getBoundingClientRect();
    const scale = after.width / before.width;
    this.pan(
      to.x - after.left - (from.x - before.left) * scale,
      to.y - after.top - (from.y - before.top) * scale,
    );
  }

  #resize() {
    const { pad, ...sides } = chooseFit(this.#space, this.chosen);
    const room = this.#space.roomNow;
    Object.assign(this, sides);
    find("#pad", this.#root).hidden = !pad;
    Object.assign(this.#scroller.style, { maxWidth: `${room[0]}px`, maxHeight: `${room[1]}px` });
    this.#board.style.setProperty("--side", `${this.side}px`);
    // Centring can land on half a pixel, which blurs every square.
    const { style } = this.#frame;
    style.left = style.top = "0";
    const { left, top } = this.#scroller.getBoundingClientRect();
    style.left = `${-(left % 1)}px`;
    style.top = `${-(top % 1)}px`;
    for (const listener of this.listeners) listener();
  }
}
