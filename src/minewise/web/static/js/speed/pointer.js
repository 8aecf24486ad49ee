/** Records the mouse's path and presses. They are sent once the game is saved, and are dropped if that fails. */
/** @import {GameUi} from "../game/ui/game-ui.js" */
import { clamp } from "../lib/numbers.js";

/** The server's limit. */
const MOST_EVENTS = 30_000;
const SQUARE = 16;
const MOVE = 0;
/** By the event's button. A release is one more. */
const PRESSES = [1, 5, 3];
const FIRST_GAP_MS = 12;

/** @typedef {[clock: number, kind: number, x: number, y: number]} PathEvent */

export class PointerPath {
  /** @type {PathEvent[]} */
  events = [];
  #gapMs = FIRST_GAP_MS;

  /** @type {(clock: number, kind: number) => boolean} A fast mouse reports far more often than anyone can watch. */
  wants(clock, kind) {
    return kind !== MOVE || clock - (this.events.at(-1)?.[0] ?? -Infinity) >= this.#gapMs;
  }

  /** @param {PathEvent} event A full path gives up every other move, so that a long game is kept to its end. */
  add(event) {
    if (this.events.length === MOST_EVENTS && this.#gapMs < 1000) {
      let moves = 0;
      this.events = this.events.filter(([, kind]) => kind !== MOVE || moves++ % 2);
      this.#gapMs *= 2;
    }
    if (this.events.length < MOST_EVENTS) this.events.push(event);
  }

  pack() {
    const view = new DataView(new ArrayBuffer(8 * this.events.length));
    for (const [index, [clock, kind, ...place]] of this.events.entries()) {
      view.setUint32(8 * index, 8 * clock + kind, true);
      for (const [axis, pixel] of place.entries())
        view.setInt16(8 * index + 4 + 2 * axis, clamp(Math.floor(pixel), -32768, 32767), true);
    }
    return view.buffer;
  }
}

/** @param {GameUi} ui */
export function recordPointer({ game, liveBoard, listeners }) {
  /** @type {Map<number, PointerPath>} By the session's serial. A restart that is undone brings the last one back. */
  const paths = new Map();

  /** @type {(event: MouseEvent, kind: number) => void} */
  function note(event, kind) {
    const { serial } = game.session;
    const { element } = liveBoard.grid;
    const isOnBoard = element.contains(/** @type {Node} */ (event.target));
    if (!game.playable || Number.isNaN(kind)) return;
    // The first press on the board makes it a mouse game.
    if (kind !== MOVE && isOnBoard && !paths.has(serial)) {
      for (const old of [...paths.keys()].slice(0, -1)) paths.delete(old);
      paths.set(serial, new PointerPath());
    }
    const [path, clock] = [paths.get(serial), game.clock];
    if (!path?.wants(clock, kind)) return;
    const { left, top, width } = element.getBoundingClientRect();
    const { columns, turned } = liveBoard.rotation;
    const scale = (SQUARE * columns) / width;
    const [across, down] = [(event.clientX - left) * scale, (event.clientY - top) * scale];
    path.add(turned ? [clock, kind, down, SQUARE * columns - across] : [clock, kind, across, down]);
  }

  // These come before the move is made, while the page's layout is still up to date and costs nothing to read.
  addEventListener("mousemove", (event) => note(event, MOVE), true);
  addEventListener("mousedown", (event) => note(event, Number(PRESSES[event.button])), true);
  addEventListener("mouseup", (event) => note(event, PRESSES[event.button] + 1), true);

  listeners.push(async () => {
    const { session, client, outbox } = game;
    const path = session.board.status !== "playing" && paths.get(session.serial);
    if (!path) return;
    paths.delete(session.serial);
    await outbox.send();
    await client.fetch("PUT", `games/${session.view.id}/pointer`, new Blob([path.pack()])).catch(() => {});
  });
}
