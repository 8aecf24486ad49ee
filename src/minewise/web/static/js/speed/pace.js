/** The live counter of 3BV/s. It runs on a timer of its own, and so never in the frame of a move. */
/** @import {GameUi} from "../game/ui/game-ui.js" */
import { find, make, write } from "../lib/dom.js";
import { SolvedCount } from "./solved.js";

const TICK_MS = 250;
/** Until then the first open alone would make any pace look enormous. */
const SETTLING_MS = 1000;

/** @param {GameUi} ui */
export function connectPace({ root, game, settings }) {
  // Relax has no clock, and in a battle the boards change.
  if (!root.querySelector("#clock") || game.blank.scene?.battle) return;
  const [pace, solved, units] = [make("b"), make("b"), new SolvedCount()];
  const parts = [make("span", {}, pace, " 3BV/s"), make("span", {}, solved, " solved")];
  const counter = make("div", { id: "pace", role: "timer", ariaLabel: "Pace" }, ...parts);
  find(".caption", root).after(counter);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function draw() {
    clearTimeout(timer);
    counter.hidden = !settings.values.show_pace;
    if (counter.hidden) return;
    const [{ board }, { clock }] = [game.session, game];
    const count = units.count(board);
    write(pace, clock < SETTLING_MS ? "–" : ((1000 * count) / clock).toFixed(2));
    write(solved, count);
    timer = setTimeout(draw, TICK_MS);
  }

  // First, since the board is then fitted to the room that the counter leaves.
  settings.listeners.unshift(draw);
  draw();
}
