/** @import {LiveBoard} from "../ui/live-board.js" */
/** @import {Controls} from "../../input/controls.js" */
/** @import {Bindings} from "../../input/keys.js" */
import { keysOf, labelOf, readKey, STEPS, shortcutOf } from "../../input/keys.js";
import { find, findAll } from "../../lib/dom.js";
import { describeNeighbours, describeStatus } from "../ui/speech.js";

/** @type {Record<string, number | undefined>} */
const ZOOMS = { zoom_in: 1, zoom_out: -1, zoom_reset: 0 };

const HELP = [
  "{left}, {right}, {up} and {down} move.",
  "{open} opens a square or chords a number.",
  "{flag} flags.",
  "{question} places a question mark.",
  "{neighbours} reads the neighbours.",
  "{status} reads the mines left and the time.",
  "{hint} gives a hint, and then its next step.",
  "{pause} pauses.",
];

/**
 * Puts each {action}'s first key into a sentence. It is empty if an action has no key.
 * @type {(chosen: Bindings, sentence: string) => string}
 */
export function nameKeys(chosen, sentence) {
  const text = sentence.replace(/{(\w+)}/g, (gap, action) => keysOf(chosen, action).map(labelOf)[0] ?? gap);
  return /{\w/.test(text) ? "" : text;
}

/**
 * Names the keys on each button whose `data-key` is an action.
 * @type {(root: HTMLElement, chosen: Bindings) => void}
 */
export function labelButtons(root, chosen) {
  for (const button of findAll("[data-key]", root)) {
    const { key: action = "" } = button.dataset;
    button.dataset.title ??= button.title;
    button.title = button.dataset.title + nameKeys(chosen, ` ({${action}})`);
    button.ariaKeyShortcuts = keysOf(chosen, action).map(shortcutOf).join(" ") || null;
  }
}

/**
 * Feeds the page's key presses to the controls, and shows the cursor while the keyboard is in use.
 * @param {Controls} controls
 * @param {LiveBoard} liveBoard
 * @param {Record<string, () => void>} gameCommands By action. They work even while the board is hidden.
 */
export function listenToKeys(controls, liveBoard, gameCommands) {
  const { root, settings } = liveBoard;
  const board = liveBoard.grid.element;
  addEventListener("pointerdown", (event) => {
    liveBoard.keyboard = false;
    // A press on the board moves no focus by itself, and a button that kept it would go on taking Space.
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    if (board.contains(focused) || board.contains(/** @type {Node} */ (event.target))) focused?.blur();
  });
  board.addEventListener("focusin", (event) => {
    const cell = /** @type {HTMLElement} */ (event.target);
    liveBoard.keyboard = true;
    liveBoard.moveCursor(liveBoard.grid.elements.indexOf(cell), liveBoard.selecting);
    // Coming into a grid, Orca reads a whole row, and neither the cursor's square nor the grid's description.
    if (!board.contains(/** @type {Node} */ (event.relatedTarget)))
      liveBoard.say(`Cursor: ${cell.ariaLabel}.`);
  });
  const sayHelp = () => liveBoard.say(HELP.map((sentence) => nameKeys(settings.keys, sentence)).join(" "));
  board.addEventListener("focusin", sayHelp, { once: true });

  const moves = controls.keyMoves;

  /** @param {string} action */
  function act(action) {
    const { session, grid, cursor } = liveBoard;
    if (action === "neighbours") liveBoard.say(describeNeighbours(session.board, grid, cursor));
    else if (action === "status") {
      liveBoard.say(describeStatus(session.board, find("#clock", root)));
      for (const report of liveBoard.statusSources) liveBoard.say(report());
    } else if (!moves[action]) findAll(`[data-key=${action}]`, root)[0]?.click();
    else if (liveBoard.keyboard && !document.activeElement?.closest("button, a")) moves[action](cursor);
    else liveBoard.focusCursor();
  }

  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const action = readKey(event, settings.keys);
    if (!action || document.querySelector(":modal") || target.closest("input, select, textarea")) return;
    const [move, step, zoom] = [moves[action], STEPS[action], ZOOMS[action]];
    const aim = move && controls.keysPoint;
    const pointed = aim ? liveBoard.squareAt(aim) : undefined;
    // A button that has the focus keeps these two.
    if (pointed === undefined && target.closest("button, a") && [" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (zoom !== undefined) return liveBoard.viewport.zoom(zoom);
    if (event.repeat && !step) return;
    if (aim) {
      // A pointer that has slipped off the board makes no move, and costs no game.
      if (pointed === undefined) return;
      target.blur();
      liveBoard.keyboard = false;
      liveBoard.moveCursor(pointed, false);
      return move(pointed);
    }
    const command =
      gameCommands[action === "open" && event.key === " " && !liveBoard.keyboard ? "space" : action];
    if (command) return command();
    // A hidden board takes no keys, and tells nothing.
    if (liveBoard.concealed) return;
    if (!step) return act(action);
    controls.pointer = undefined;
    liveBoard.step(step);
    liveBoard.focusCursor();
  });
}
