/** A race against an earlier game on the same board: two lanes, in which each runs by its solved 3BV. */
/** @import {GameFigures} from "#api" */
/** @import {GameUi} from "../game/ui/game-ui.js" */
import { find, make, write } from "../lib/dom.js";
import { seconds, tenths } from "../lib/numbers.js";
import { explain } from "../sync/client.js";
import { SolvedCount } from "./solved.js";

const TICK_MS = 100;

/**
 * @param {number[]} progress The clock at which the ghost solved each unit of 3BV.
 * @param {number} total
 * @param {{solved: number, clock: number, status: string}} player
 */
export function describeRace(progress, total, { solved, clock, status }) {
  if (status === "lost")
    return progress.length === total ? "Your ghost wins." : "Neither of you got through.";
  if (solved > progress.length)
    return status === "won" ? "You beat your ghost." : "You have outlived your ghost.";
  if (!clock) return "Your ghost starts when you do.";
  // Ahead until the ghost gets as far, and behind from when it got further.
  const [ahead, behind] = [(progress[solved - 1] ?? 0) - clock, clock - (progress[solved] ?? Infinity)];
  if (status === "won")
    return ahead > 0 ? `You beat your ghost by ${seconds(ahead)}.` : `Your ghost wins by ${seconds(-ahead)}.`;
  return ahead > 0 ? `${tenths(ahead)} ahead` : behind > 0 ? `${tenths(behind)} behind` : "Level";
}

/**
 * @param {GameUi} ui
 * @param {string} ghostId
 */
export async function raceGhost(ui, ghostId) {
  const { root, game } = ui;
  /** @type {GameFigures | string} */
  const figures = await game.client
    .call("GET", `games/${encodeURIComponent(ghostId)}/figures`)
    .catch(explain);
  if (typeof figures === "string") return ui.notify(`There is no ghost to race. ${figures}`);
  const { progress, "3bv": total } = figures;
  const [words, units] = [make("p"), new SolvedCount()];
  const lanes = ["You", "Ghost"].map((name) =>
    make(
      "div",
      { className: name.toLowerCase(), role: "progressbar", ariaLabel: name, ariaValueMax: `${total}` },
      make("i"),
    ),
  );
  find("#tip", root).after(make("div", { id: "ghost" }, ...lanes));
  find("#panel .meters", root).replaceChildren(words);

  function draw() {
    const [{ board }, { clock }] = [game.session, game];
    // In the ghost's units, since a forgiven guess gives the board another 3BV.
    const solved = Math.floor((units.count(board) * total) / (units.total || 1));
    const ghostSolved = board.clicks ? progress.findLastIndex((at) => at <= clock) + 1 : 0;
    for (const [lane, count] of [solved, ghostSolved].entries()) {
      if (lanes[lane].ariaValueNow === `${count}`) continue;
      lanes[lane].ariaValueNow = `${count}`;
      lanes[lane].style.setProperty("--share", `${count / total}`);
    }
    write(words, describeRace(progress, total, { solved, clock, status: board.status }));
  }

  draw();
  setInterval(draw, TICK_MS);
}
