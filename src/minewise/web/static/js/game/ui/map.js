/** @import {LiveBoard} from "./live-board.js" */
import { Minimap } from "../../draw/minimap.js";
import { find } from "../../lib/dom.js";

const DELAY_MS = 80;

/**
 * The small map in the dock, which shows while the board scrolls.
 * @type {(root: HTMLElement, liveBoard: LiveBoard) => () => void} Gives what brings it up to date.
 */
export function showMap(root, liveBoard) {
  const canvas = /** @type {HTMLCanvasElement} */ (find("#map", root));
  const minimap = new Minimap(canvas, find("#scroller", root));
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  return () => {
    clearTimeout(timer);
    if (!liveBoard.viewport.scrolls || liveBoard.concealed)
      return void canvas.toggleAttribute("hidden", true);
    // Later than the board, which comes first.
    timer = setTimeout(() => {
      canvas.hidden = false;
      minimap.draw(liveBoard.session.board.cells, liveBoard.rotation);
    }, DELAY_MS);
  };
}
