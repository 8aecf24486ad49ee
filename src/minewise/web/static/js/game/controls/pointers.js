/** @import {Point} from "../../lib/types.js" */
/** @import {LiveBoard} from "../ui/live-board.js" */
/** @import {Controls} from "./controls.js" */
import { LEFT, MouseGestures, RIGHT } from "../../input/mouse.js";
import { TouchGestures } from "../../input/touch.js";
import { find } from "../../lib/dom.js";
import { isMarkable, isOpen } from "../../lib/symbols.js";

const SLOP_PX = 10;

/** @type {(event: MouseEvent) => Point} */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/**
 * Feeds the page's mouse and touch events to the gestures.
 * @param {Controls} controls
 * @param {LiveBoard} liveBoard
 */
export function listenToPointers(controls, liveBoard) {
  const { viewport } = liveBoard;
  const scroller = find("#scroller", liveBoard.root);
  /** @param {MouseEvent} event */
  const squareOf = (event) => liveBoard.squareAt(pointOf(event));
  /** @param {number} square */
  const mark = (square) => {
    controls.aim(square);
    controls.mark(square);
  };

  const mouse = new MouseGestures({
    isOpen: (square) => isOpen(controls.symbol(square)),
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
    const onBoard = liveBoard.grid.element.contains(/** @type {Node} */ (event.target));
    if (!mouse.isDown && !onBoard) return;
    event.preventDefault();
    if (byScreenReader) return;
    // Ctrl-click is a Mac's right click.
    if (event.button === LEFT) leftActsAs = event.ctrlKey ? RIGHT : LEFT;
    if (event.button <= RIGHT) mouse.down(event.button || leftActsAs, squareOf(event), event.shiftKey);
  });
  addEventListener("mousemove", (event) => {
    if (!mouse.isDown) return;
    if (event.buttons) mouse.move(squareOf(event));
    else mouse.cancel();
  });
  addEventListener("mouseup", (event) => {
    // A thumb can brush the Back and Forward buttons.
    if (event.button > RIGHT && liveBoard.session.running) event.preventDefault();
    mouse.up(event.button || leftActsAs, squareOf(event));
  });
  addEventListener(
    "contextmenu",
    (event) => event.target instanceof HTMLTextAreaElement || event.preventDefault(),
  );

  scroller.addEventListener("click", (event) => {
    const square = liveBoard.grid.elements.indexOf(/** @type {HTMLElement} */ (event.target));
    if (square < 0 || (event.detail && !byScreenReader)) return;
    liveBoard.moveCursor(square, true);
    liveBoard.focusCursor();
    controls.activate(square);
  });

  const cue = find("#hold", liveBoard.root);
  /** @type {(act: (square: number) => void) => (point: Point) => void} */
  const onSquare = (act) => (point) => {
    const square = liveBoard.squareAt(point);
    if (square !== undefined) act(square);
  };
  const touch = new TouchGestures({
    touch(point) {
      const square = liveBoard.squareAt(point);
      // A finger that stops a fling is not a tap.
      if (viewport.stop() || square === undefined) return void touch.cancel();
      controls.press(square, isOpen(controls.symbol(square)));
      if (!controls.game.session.playable || !isMarkable(controls.symbol(square))) return;
      const delay = controls.settings.hold_ms;
      cue.style.cssText = `left:${point.x}px;top:${point.y}px;--delay:${delay}ms`;
      cue.className = "holding";
      return delay;
    },
    slop: () => (viewport.scrolls ? SLOP_PX : Math.max(SLOP_PX, viewport.side / 2)),
    lift() {
      controls.press();
      cue.className = "";
    },
    tap: onSquare((square) => controls.aim(square) && controls.activate(square)),
    hold: onSquare((square) => {
      mark(square);
      cue.className = "held";
      cue.dataset.symbol = controls.symbol(square);
      navigator.vibrate?.(25);
    }),
    pan: (dx, dy) => viewport.pan(dx, dy),
    fling: (vx, vy) => viewport.fling(vx, vy),
    pinch: (scale, from, to, done) => viewport.pinch(scale, from, to, done),
  });

  scroller.addEventListener("pointerdown", (event) => {
    byScreenReader = false;
    liveBoard.touch = ["touch", "pen"].includes(event.pointerType);
    if (!liveBoard.touch) return;
    // Stops the mouse events that a browser invents after a tap.
    event.preventDefault();
    // A pen's barrel button and its eraser are its right click.
    if (event.buttons > 1) onSquare(mark)(pointOf(event));
    else touch.down(event.pointerId, pointOf(event), event.timeStamp);
  });
  addEventListener("pointermove", (event) => touch.move(event.pointerId, pointOf(event), event.timeStamp));
  addEventListener("pointerup", (event) => {
    touch.up(event.pointerId, event.timeStamp);
    cue.className = "";
  });
  // Keeps iOS from zooming on a double tap, and any browser from clicking what a tap has just put there.
  scroller.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  for (const type of ["blur", "pointercancel", "pagehide"]) {
    addEventListener(type, () => {
      mouse.cancel();
      touch.cancel();
      cue.className = "";
    });
  }

  scroller.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      viewport.zoom(-Math.sign(event.deltaY) * Math.min(1, Math.abs(event.deltaY) / 40), pointOf(event));
    },
    { passive: false },
  );
}
