/** @import {MoveKind} from "#api" */
/** @import {MadeMove, Setup} from "../../lib/types.js" */
/** @import {SettingsStore} from "../../sync/settings.js" */
/** @import {CurrentGame} from "../current-game.js" */
import { SoundPlayer } from "../../draw/sound.js";
import { find, loadSheets, write } from "../../lib/dom.js";
import { EXPLODED, FLAG, isOpen } from "../../lib/symbols.js";
import { explain } from "../../sync/client.js";
import { connectCounters } from "./counters.js";
import { LiveBoard } from "./live-board.js";
import { lossNotes } from "./loss.js";
import { drawOverlay } from "./overlay.js";
import { ResultDialog } from "./result-dialog.js";

const NOTICE_MS = 6000;
const FLAG_VIBRATION_MS = 20;

/** Draws the current game. The commands, a mode and the coach add to it through its lists. */
export class GameUi {
  /** @type {((move?: MadeMove) => void)[]} Called whenever the game changes. */
  listeners = [];
  /** @type {Record<string, (button: HTMLElement) => void>} By a button's `data-do`. */
  buttons = {};
  /** @type {(() => HTMLElement | null)[]} Each gives the button that Escape presses, while its tool is open. */
  closeButtons = [];
  soundPlayer = new SoundPlayer();
  #lastStatus = "";
  #lastSerial = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #noticeTimer;

  /**
   * @param {HTMLElement} root
   * @param {CurrentGame} game
   * @param {SettingsStore} settings
   */
  constructor(root, game, settings) {
    this.root = root;
    this.game = game;
    this.settings = settings;
    this.liveBoard = new LiveBoard(root, game, settings.values);
    this.controls = this.liveBoard.controls;
    this.drawCounters = connectCounters(root, game);
    this.result = new ResultDialog(root, settings, () => this.liveBoard.rotation);
    this.notice = find("#notice", root);
    /** @param {string} name */
    this.sound = (name) => settings.values.sound && this.soundPlayer.play(name);
    game.onChange = (move) => this.#draw(move);
    game.onNotice = (text) => this.notify(text);
    this.liveBoard.viewport.listeners.push(() => this.result.fit());
    this.liveBoard.noteSources.push(() => lossNotes(game.session));
    settings.listeners.push(() => this.liveBoard.arrange());
    addEventListener("resize", () => this.liveBoard.arrange());
  }

  /** @param {string} text A passing message, which is also read out. */
  notify(text) {
    write(this.notice, text);
    this.notice.hidden = false;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => this.notice.toggleAttribute("hidden", true), NOTICE_MS);
    this.liveBoard.say(text);
  }

  /**
   * Acts once something slow is done, unless the player has gone on to another game by then.
   * @template Value
   * @param {Promise<Value>} slow
   * @param {(value: Value) => void} act
   */
  ifSameGame(slow, act) {
    const { serial } = this.game.session;
    slow.then(
      (value) => serial === this.game.session.serial && act(value),
      (error) => this.notify(explain(error)),
    );
  }

  /** @param {MadeMove} [move] */
  #draw(move) {
    const { root, game, liveBoard, result } = this;
    const { session } = game;
    const { board, view } = session;
    const wasAway = liveBoard.concealed || result.element.open;
    const fresh = session.serial !== this.#lastSerial;
    this.#lastSerial = session.serial;
    liveBoard.concealed = drawOverlay(root, game);
    const changed = liveBoard.draw(fresh, move);
    this.drawCounters();
    const over = board.status !== "playing";
    const hasJustEnded = over && !fresh && board.status !== this.#lastStatus;
    if (hasJustEnded) this.notice.hidden = true;
    // The server knows as much from the win itself.
    if (board.status === "won" && this.settings.values.offer_lesson)
      this.settings.adopt({ offer_lesson: false });
    const lastSquare = liveBoard.cursor;
    result.draw(session, hasJustEnded ? liveBoard.grid.elements[lastSquare] : undefined);
    if (hasJustEnded && board.status === "won")
      liveBoard.grid.ripple(
        [...board.cells.keys()].filter((square) => board.cells[square] === FLAG),
        lastSquare,
      );
    if (view.result?.loss) loadSheets("#advice", root);
    find("#undo", root).hidden = !game.replaced;
    find("#bar", root).classList.toggle("under-way", !over && !!board.clicks);
    find("#pause", root).ariaPressed = `${board.paused}`;
    const details = [
      view.grade,
      /** @type {Setup} */ (view.setup).first_open === "safe" && "safe start",
      view.retry_of && "practice",
      view.assisted && "with hints",
      view.auto_flagged && "auto-flagged",
    ];
    find("#auto-flagged", root).hidden = !view.auto_flagged;
    write(find("#detail", root), details.filter(Boolean).join(" · "));
    liveBoard.grid.element.ariaBusy = `${!game.isHeld}`;
    if (wasAway && liveBoard.keyboard && !liveBoard.concealed && !over) liveBoard.focusCursor();
    if (hasJustEnded) this.sound(board.status === "won" ? "win" : "blast");
    else if (changed.length) this.sound(soundOf(board.cells, changed, move?.kind));
    if (move?.kind === "flag" && changed.length && liveBoard.touch) navigator.vibrate?.(FLAG_VIBRATION_MS);
    this.#lastStatus = board.status;
    const waiting = board.awaited.length ? "Waiting for the server" : "Not saved yet";
    write(
      find("#unsaved", root),
      game.state.link !== "up" && game.isHeld && !session.isTentative ? waiting : "",
    );
    for (const listener of this.listeners) listener(move);
    result.fit();
  }
}

/** @type {(cells: string[], changed: number[], kind?: MoveKind) => string} */
function soundOf(cells, changed, kind) {
  if (changed.some((square) => cells[square] === EXPLODED)) return "blast";
  if (!isOpen(cells[changed[0]])) return cells[changed[0]] === FLAG ? "flag" : "unflag";
  return changed.length > 8 ? "flood" : kind === "chord" ? "chord" : "open";
}
