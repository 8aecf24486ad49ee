/** @import {Point} from "../lib/types.js" */
/** @import {Controls} from "./controls.js" */
/** @import {TouchActions} from "./touch.js" */
import { make } from "../lib/dom.js";
import { isMarkable, isOpen } from "../lib/symbols.js";
import { LEFT, MouseGestures, RIGHT } from "./mouse.js";
import { TouchGestures } from "./touch.js";

const SLOP_PX = 10;

/**
 * How a board moves under the fingers. One that the browser scrolls by itself needs none of it.
 * @typedef {object} Moving
 * @property {() => boolean} [stop] Says whether the board was still gliding.
 * @property {number} [slop] How far a finger may slide and still tap, where that is more than usual.
 * @typedef {Moving & Partial<Pick<TouchActions, "pan" | "fling" | "pinch">>} View
 */

/**
 * Feeds a board's controls from the mouse, the fingers and a pen.
 * @param {Controls} controls
 * @param {View} [view]
 */
export function listenToPointers(controls, view = {}) {
  const { surface } = controls;
  const { element } = surface;
  const isNumber = (/** @type {number} */ square) => isOpen(surface.symbol(square));
  /** @type {(act: (square: number) => void) => (point: Point) => void} */
  const onSquare = (act) => (point) => {
    const square = surface.squareAt(point);
    if (square !== undefined) act(square);
  };
  const mark = (/** @type {number} */ square) => controls.mark(square);

  const mouse = new MouseGestures({
    isOpen: isNumber,
    clickChords: () => controls.settings.click_chords,
    activate: (square) => controls.aim(square) && controls.activate(square, controls.settings.click_chords),
    chord: (square) => controls.aim(square) && controls.chord(square),
    mark,
    press: (square, wide) => controls.press(square, wide),
  });

  // Pointer events report only the first button down, so the mouse is read from mouse events.
  let leftActsAs = LEFT;
  let byScreenReader = false;
  addEventListener("mousedown", (event) => {
    // A screen reader's press counts no clicks. It is left to the click that follows, which names its square.
    byScreenReader = !event.detail;
    if (!mouse.isDown && !element.contains(/** @type {Node} */ (event.target))) return;
    event.preventDefault();
    if (byScreenReader) return;
    // Ctrl-click is a Mac's right click.
    if (event.button === LEFT) leftActsAs = event.ctrlKey ? RIGHT : LEFT;
    if (event.button <= RIGHT)
      mouse.down(event.button || leftActsAs, surface.squareAt(event), event.shiftKey);
  });
  addEventListener("mousemove", (event) => {
    if (!mouse.isDown) return;
    if (event.buttons) mouse.move(surface.squareAt(event));
    else mouse.cancel();
  });
  addEventListener(
    "mouseup",
    (event) => mouse.isDown && mouse.up(event.button || leftActsAs, surface.squareAt(event)),
  );
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("click", (event) => {
    const square = surface.grid?.elements.indexOf(/** @type {HTMLElement} */ (event.target)) ?? -1;
    if (square < 0 || (event.detail && !byScreenReader)) return;
    surface.moveCursor(square, true);
    surface.focusCursor?.();
    controls.activate(square);
  });

  const cue = make("div", { id: "hold" });
  const touch = new TouchGestures({
    touch(point) {
      const square = surface.squareAt(point);
      // A finger that stops a fling is not a tap.
      if (view.stop?.() || square === undefined) return void touch.cancel();
      controls.press(square, isNumber(square));
      if (!surface.playable || !isMarkable(surface.symbol(square))) return;
      const delay = controls.settings.hold_ms;
      cue.style.cssText = `left:${point.x}px;top:${point.y}px;--delay:${delay}ms`;
      cue.className = "holding";
      (element.closest("dialog") ?? document.body).append(cue);
      return delay;
    },
    slop: () => Math.max(SLOP_PX, view.slop ?? 0),
    lift() {
      controls.press();
      cue.className = "";
    },
    tap: onSquare((square) => controls.aim(square) && controls.activate(square)),
    hold: onSquare((square) => {
      mark(square);
      cue.className = "held";
      cue.dataset.symbol = surface.symbol(square);
      navigator.vibrate?.(25);
    }),
    pan: (dx, dy) => view.pan?.(dx, dy),
    fling: (vx, vy) => view.fling?.(vx, vy),
    pinch: (scale, from, to, done) => view.pinch?.(scale, from, to, done),
  });

  /** @type {(event: MouseEvent) => Point} */
  const pointOf = ({ x, y }) => ({ x, y });
  element.addEventListener("pointerdown", (event) => {
    byScreenReader = false;
    surface.touch = ["touch", "pen"].includes(event.pointerType);
    if (!surface.touch) return;
    // Stops the mouse events that a browser invents after a tap.
    event.preventDefault();
    // A pen's barrel button and its eraser are its right click.
    if (event.buttons > 1) onSquare(mark)(event);
    else touch.down(event.pointerId, pointOf(event), event.timeStamp);
  });
  addEventListener("pointermove", (event) => {
    controls.pointer = event.pointerType === "mouse" ? event : undefined;
    touch.move(event.pointerId, pointOf(event), event.timeStamp);
  });
  addEventListener("focusin", () => {
    controls.pointer = undefined;
  });
  addEventListener("pointerup", (event) => {
    touch.up(event.pointerId, event.timeStamp);
    cue.remove();
  });
  // Keeps iOS from zooming on a double tap, and any browser from clicking what a tap has just put there.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  controls.cancel = () => {
    mouse.cancel();
    touch.cancel();
    cue.remove();
  };
  for (const type of ["blur", "pointercancel", "pagehide"]) addEventListener(type, controls.cancel);
}
