/** Tells of the guesses that the Fair rules forgave: as each is made, and in the result. */
/** @import {GameUi} from "../game/ui/game-ui.js" */
/** @import {Setup} from "../lib/types.js" */
import { fill, find, make } from "../lib/dom.js";

const MARK = "mark-forgiven_number";

/** @param {GameUi} ui */
export function connectForgiven(ui) {
  const { root, game, liveBoard, listeners } = ui;
  let last = { serial: 0, squares: /** @type {number[]} */ ([]) };
  /** Those that the last answer brought, until the next move. */
  let latest = { clicks: 0, squares: /** @type {number[]} */ ([]) };

  liveBoard.noteSources.push(() => {
    const { board, view } = game.session;
    const recent = latest.clicks === board.clicks ? latest.squares : [];
    const squares = board.status === "playing" ? recent : board.squares(view.forgiven);
    return squares.map((square) => [square, { name: MARK, words: "forgiven" }]);
  });

  listeners.push(() => {
    const { board, view, serial } = game.session;
    const squares = board.squares(view.forgiven);
    if (serial !== last.serial) {
      latest = { clicks: 0, squares: [] };
      liveBoard.annotate();
    } else if (squares.length > last.squares.length && board.status === "playing") {
      latest = { clicks: board.clicks, squares: squares.filter((square) => !last.squares.includes(square)) };
      liveBoard.annotate();
      ui.notify("That guess had to be made, so the mine was moved.");
    }
    last = { serial, squares };
    if (board.status === "playing") return;
    const line = find("#forgiven", root);
    const { no_guess } = /** @type {Setup} */ (view.setup);
    line.hidden = !squares.length && (board.status !== "won" || !!no_guess);
    const chip = squares.length ? [make("i", { className: `mark ${MARK}` })] : [];
    fill(line, [...chip, make("span", {}, describe(squares.length))]);
  });
}

/** @param {number} count */
function describe(count) {
  if (!count) return "No guess needed forgiving.";
  return count === 1 ? "One forced guess was forgiven." : `${count} forced guesses were forgiven.`;
}
