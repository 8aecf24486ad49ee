/** How large the squares are. It follows from the window, the board and the player's choices, and nothing else. */
import { clamp } from "../lib/numbers.js";

export const LARGEST = 84;
const SMALLEST = 4;
/** Below `small` a press only selects. A board that fits only below `cramped` starts at `roomy`, and scrolls. */
export const MOUSE = { small: 16, cramped: 16, roomy: 24 };
export const TOUCH = { small: 28, cramped: 14, roomy: 32 };

/**
 * @typedef {[width: number, height: number]} Room
 *
 * @typedef {object} Space
 * @property {number} columns
 * @property {number} rows
 * @property {Room} room For the board, with the dock at its least height.
 * @property {Room} roomNow Less, while a hint or a whole result makes the dock taller.
 * @property {number | null} squarePx The side that the player has set, if any.
 * @property {typeof MOUSE} pointer
 * @property {"auto" | "on" | "off"} selectFirst
 */

/** @type {(board: {columns: number, rows: number}, room: Room) => number} */
export const sideToFit = ({ columns, rows }, [width, height]) =>
  clamp(Math.floor(Math.min(width / columns, height / rows)), SMALLEST, LARGEST);

/** @type {(choice: Space["selectFirst"], side: number, touch: boolean) => boolean} Whether a press only selects. */
export const selectsFirst = (choice, side, touch) =>
  choice === "auto" ? side < (touch ? TOUCH : MOUSE).small : choice === "on";

/** @type {(space: Space) => number} The side below which the player cannot zoom. */
export const leastSide = (space) => Math.min(sideToFit(space, space.room), space.squarePx ?? LARGEST);

/**
 * Whether squares are small follows from the usual room, so that a hint changes no way of playing.
 * @param {Space} space
 * @param {number} zoom The side that the player zoomed to, or 0.
 */
export function chooseFit(space, zoom) {
  const { pointer, selectFirst, squarePx } = space;
  const [whole, fits] = [sideToFit(space, space.room), sideToFit(space, space.roomNow)];
  const unzoomed = squarePx ?? (whole < pointer.cramped ? pointer.roomy : whole);
  const usual = zoom ? Math.max(Math.round(zoom), leastSide(space)) : unzoomed;
  const side = usual > whole ? usual : Math.min(usual, fits);
  const pad = selectsFirst(selectFirst, usual, pointer === TOUCH);
  return { pad, whole, usual, side, scrolls: side > fits };
}
