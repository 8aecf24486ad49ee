/** @import {CurrentGame} from "../current-game.js" */
import { find, write } from "../../lib/dom.js";

/** @type {(root: HTMLElement, game: CurrentGame) => () => void} Gives what draws the Mines counter and the clock. */
export function connectCounters(root, game) {
  let tick = 0;
  function draw() {
    const { session, clock } = game;
    show(find("#mines", root), session.board.minesLeft);
    show(find("#clock", root), session.board.secondsAt(clock));
    clearTimeout(tick);
    if (session.running) tick = setTimeout(onSecond, 1000 - (clock % 1000));
  }
  function onSecond() {
    game.noteClock();
    draw();
  }
  return draw;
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
