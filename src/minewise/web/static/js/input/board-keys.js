/** @import {Controls} from "./controls.js" */
import { readKey } from "./keys.js";

const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=range])";

/**
 * Feeds the keys for moves to a board that shares its page, and so takes only those that are meant for it:
 * while it has the focus, or while the mouse points at it and keys act there.
 * @param {Controls} controls
 */
export function listenToMoveKeys(controls) {
  const { surface } = controls;
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const move = controls.keyMoves[readKey(event, controls.settings.keys) ?? ""];
    if (!move || event.defaultPrevented || target.closest(TYPED_IN)) return;
    const { keysPoint } = controls;
    const pointed = keysPoint && surface.squareAt(keysPoint);
    if (pointed === undefined && !surface.element.contains(target)) return;
    event.preventDefault();
    // A pointer that has slipped off the board makes no move.
    const square = keysPoint ? pointed : surface.cursor;
    if (event.repeat || square === undefined) return;
    surface.moveCursor(square, false);
    move(square);
  });
}
