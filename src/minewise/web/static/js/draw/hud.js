/** @import {Session} from "../game/session.js" */
import { find, write } from "../lib/dom.js";

const CLOCK_STOPS_AT = 999;

/** The bar on the board: the Mines counter and the clock. */
export class Hud {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #tick;

  /** @param {Session} session */
  draw(session) {
    write(find("#mines"), session.board.minesLeft);
    this.#drawClock(session);
  }

  /** @param {Session} session */
  #drawClock(session) {
    const { board, clock } = session;
    write(find("#clock"), board.clicks ? Math.min(CLOCK_STOPS_AT, Math.floor(clock / 1000) + 1) : 0);
    clearTimeout(this.#tick);
    if (!session.running) return;
    this.#tick = setTimeout(
      () => {
        session.noteClock();
        this.#drawClock(session);
      },
      1000 - (clock % 1000),
    );
  }
}
