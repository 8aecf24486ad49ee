/** @import {Place} from "../lib/types.js" */
/** @import {Note} from "../draw/grid.js" */
/** @import {GameUi} from "../game/ui/game-ui.js" */
import { find, findAll, write } from "../lib/dom.js";
import { EXPLODED, isMarkable } from "../lib/symbols.js";
import { announce } from "./announce.js";

const WAITING = "…";

/**
 * What a meter shows. Those that can follow the predicted board do, and so wait for no answer.
 * @param {GameUi["game"]["session"]} session
 * @param {string} icon
 * @param {string} saved What the server last said.
 */
function readMeter({ board, dealing }, icon, saved) {
  if (icon === "slip") return board.cells.filter((symbol) => symbol === EXPLODED).length;
  // Until its deal, a new game has what this page first knew, which may be out of date or nobody's.
  if (dealing) return WAITING;
  if (icon === "par") return `${board.clicks}/${saved.split("/")[1]}`;
  return icon === "heart" ? Math.max(0, board.lives) : saved;
}

/**
 * Shows a scene's tip and meters, and what it and the sonar have put on squares.
 * @param {GameUi} ui
 */
export function connectPanel({ root, game, liveBoard, listeners, sound }) {
  /** Advice on the position is the server's, so while that is away the tip is the one that a game starts with. */
  const readAdvice = () => (game.serverAway ? game.blank : game.session.view).scene;

  liveBoard.noteSources.push(() => {
    const { board, view } = game.session;
    if (!view.scene || board.status !== "playing") return [];
    /** @type {(places: Place[], name: string, words: string) => [number, Note][]} */
    const note = (places, name, words) =>
      board
        .squares(places)
        .filter((square) => isMarkable(board.cells[square]))
        .map((square) => [square, { name, words }]);
    return [
      ...note(view.scene.chests, "chest", "chest"),
      ...note(view.sonar.mines, "found-mine", "known mine"),
      ...note(view.sonar.safe, "found-safe", "known safe"),
    ];
  });

  liveBoard.statusSources.push(() => {
    const meters = findAll(".meter", root).map((meter) => `${meter.ariaLabel}: ${meter.textContent}.`);
    return [...meters, game.session.board.status === "playing" ? readAdvice()?.tip : ""].join(" ");
  });

  let last = { id: "", lives: 0 };
  listeners.push(() => {
    const { session } = game;
    const { board, view } = session;
    const { scene } = view;
    if (!scene) return;
    for (const { icon, label, value: saved } of scene.meters) {
      const [meter, value] = [find(`[data-meter=${icon}]`, root), `${readMeter(session, icon, saved)}`];
      if (last.id === view.id && ![value, WAITING].includes(meter.textContent) && icon !== "par")
        announce(root, `${label}: ${value}.`);
      write(meter, value);
    }
    const { lives } = board;
    if (last.id === view.id && view.clicks && lives > last.lives) sound("life");
    last = { id: view.id, lives };
    find("#panel", root).classList.toggle("over", board.status !== "playing");
    if (!scene.battle) write(find("#tip", root), (readAdvice() ?? scene).tip);
  });
}
