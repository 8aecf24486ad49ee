/** @import {CurrentGame} from "../current-game.js" */
import { find, write } from "../../lib/dom.js";

/** The bar on the board: the Mines counter and the clock. */
export class Counters {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #tick;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {CurrentGame} game */
  draw(game) {
    show(find("#mines", this.root), game.session.board.minesLeft);
    this.#drawClock(game);
  }

  /** @param {CurrentGame} game */
  #drawClock(game) {
    const { session, clock } = game;
    show(find("#clock", this.root), session.board.secondsAt(clock));
    clearTimeout(this.#tick);
    if (!session.running) return;
    const wait = 1000 - (clock % 1000);
    this.#tick = setTimeout(() => {
      game.noteClock();
      this.#drawClock(game);
    }, wait);
  }
}

/**
 * Also gives each of four places as a number, for skins that draw their own digits: 10 is a minus, 11 a blank.
 * @param {HTMLElement} counter
 * @param {number} value
 */
function show(counter, value) {
  write(counter, value);
  const places = value < 0 ? `-${`${Math.min(-value, 999)}`.padStart(2, "0")}` : `${value}`.padStart(3, "0");
  for (const [place, digit] of [...places.padStart(4)].entries()) {
    counter.style.setProperty(`--digit${place}`, `${"0123456789- ".indexOf(digit)}`);
  }
}
