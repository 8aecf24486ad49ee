/** @import {StaticBoard} from "../coach/static-board.js" */
/** @import {Draft, Part} from "./draft.js" */
import { find } from "../lib/dom.js";
import { COVERED, FLAG } from "../lib/symbols.js";
import { HIDDEN, withSquare } from "./draft.js";

/** @type {Record<string, string | undefined>} */
const SYMBOL_KEYS = { h: COVERED, H: COVERED, Backspace: COVERED, Delete: COVERED, "?": HIDDEN };

/** @type {(event: KeyboardEvent) => string | undefined} The symbol that a key sets. A flag has the game's own key. */
export function readSymbol({ key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  return /^[0-8]$/.test(key) ? key : SYMBOL_KEYS[key];
}

/**
 * Turns presses and keys on the board into edits. A plain press paints, or on a picture asks about the square.
 * @param {HTMLElement} root
 * @param {StaticBoard} board
 * @param {{draft: Draft, edit: (draft: Draft, isSameStroke?: boolean) => void, ask: (part: Part) => void}} study
 */
export function connectPainting(root, board, study) {
  const brush = () => find("input[name=brush]:checked", root).value;
  /** @type {(square: number, symbol: string, isSameStroke?: boolean) => void} */
  const paint = (square, symbol, isSameStroke) =>
    study.edit(withSquare(study.draft, square, symbol), isSameStroke);
  board.onMove = (kind, square) => {
    if (kind === "flag" || kind === "unmark") paint(square, kind === "flag" ? FLAG : COVERED);
    else if (kind === "open" && study.draft.isSeen) study.ask(square);
    else if (kind === "open") paint(square, brush());
  };

  /** @type {Draft | undefined} The draft as it was when the mouse's button went down. */
  let beforeStroke;
  /** @param {PointerEvent} event */
  function drag({ type, pointerType, buttons, ctrlKey, target }) {
    const square = board.squareOf(target);
    if (type === "pointerdown") beforeStroke = study.draft;
    if (pointerType === "mouse" && buttons === 1 && !ctrlKey && square >= 0 && !study.draft.isSeen)
      paint(square, brush(), !!beforeStroke && beforeStroke !== study.draft);
  }
  board.element.addEventListener("pointerdown", drag);
  board.element.addEventListener("pointerover", drag);
  addEventListener("pointerup", () => (beforeStroke = undefined));

  board.element.addEventListener("keydown", (event) => {
    const symbol = readSymbol(event);
    if (symbol) paint(board.cursor, symbol);
  });
}
