/** @import {LiveBoard} from "../ui/live-board.js" */
/** @import {Controls} from "../../input/controls.js" */
/** @import {Bindings} from "../../input/keys.js" */

import { explore } from "../../input/exploring.js";
import { keysOf, labelOf, readKey, shortcutOf } from "../../input/keys.js";
import { find, findAll } from "../../lib/dom.js";
import { isOpen } from "../../lib/symbols.js";
import { describeStatus } from "../ui/speech.js";

/** @type {Record<string, number | undefined>} */
const ZOOMS = { zoom_in: 1, zoom_out: -1, zoom_reset: 0 };

const HELP = [
  "{left}, {right}, {up} and {down} move.",
  "{open} opens.",
  "{flag} flags.",
  "{next_number} finds the next number with work left.",
  "{row} reads the row.",
  "{neighbours} reads the neighbours.",
];

/** Each of these is named only on a screen that has its button. A race has neither. */
const BUTTON_HELP = { hint: "{hint} hints.", pause: "{pause} pauses." };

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
  function sayHelp() {
    const offered = Object.entries(BUTTON_HELP).flatMap(([action, sentence]) =>
      findAll(`[data-key=${action}]`, root).some((button) => !button.hidden) ? sentence : [],
    );
    for (const sentence of [...HELP, ...offered]) liveBoard.say(nameKeys(settings.keys, sentence));
  }
  // A screen reader on a touch screen has no use for keys.
  if (!liveBoard.touch) liveBoard.greetings.push(sayHelp);

  const moves = controls.keyMoves;

  /** @param {string} action */
  function act(action) {
    const { session, cursor } = liveBoard;
    if (action === "status") {
      liveBoard.say(describeStatus(session.board, find("#clock", root)));
      for (const report of liveBoard.statusSources) liveBoard.say(report());
      liveBoard.sayCursor();
    } else if (!moves[action]) findAll(`[data-key=${action}]`, root)[0]?.click();
    else if (liveBoard.keyboard && !document.activeElement?.closest("button, a")) moves[action](cursor);
    else showCursor(action);
  }

  /** @param {string} action A move's. A cursor that nobody saw must cost no game, so it makes only a first move. */
  function showCursor(action) {
    const { hasFocus } = liveBoard.grid;
    liveBoard.focusCursor();
    if (!hasFocus) return;
    if (liveBoard.session.board.cells.some(isOpen)) liveBoard.sayCursor();
    else moves[action]?.(liveBoard.cursor);
  }

  addEventListener("keydown", async (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const action = readKey(event, settings.keys);
    if (!action || document.querySelector(":modal") || target.closest("input, select, textarea")) return;
    const [move, zoom] = [moves[action], ZOOMS[action]];
    const found = explore(action, liveBoard.grid.names, liveBoard.cursor);
    const aim = move && controls.keysPoint;
    const pointed = aim ? liveBoard.squareAt(aim) : undefined;
    // A button that has the focus keeps these two.
    if (pointed === undefined && target.closest("button, a") && [" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (zoom !== undefined) return liveBoard.viewport.zoom(zoom);
    if (event.repeat && typeof found !== "number") return;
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
    if (found === undefined) return act(action);
    if (typeof found !== "number") return liveBoard.say(await found);
    controls.pointer = undefined;
    liveBoard.moveCursor(found, true);
    liveBoard.focusCursor();
  });
}
