/** @import {MoveKind, Settings} from "#api" */
/** @import {MadeMove, Point} from "../../lib/types.js" */
/** @import {Notes} from "../../draw/grid.js" */
/** @import {CurrentGame} from "../current-game.js" */
/** @import {SquareMove} from "../../input/controls.js" */
import { selectsFirst } from "../../draw/fit.js";
import { Grid } from "../../draw/grid.js";
import { Rotation } from "../../draw/rotation.js";
import { Viewport } from "../../draw/viewport.js";
import { Voice } from "../../draw/voice.js";
import { Controls } from "../../input/controls.js";
import { listenToPointers } from "../../input/pointers.js";
import { settle } from "../../input/second-tap.js";
import { find, write } from "../../lib/dom.js";
import { isOpen } from "../../lib/symbols.js";
import { describeMove } from "./speech.js";

/** @type {(MoveKind | undefined)[]} */
const UNSPOKEN = ["tick", "scan", "assist", "auto_flag", "pause"];

const START = { name: "", words: "start here" };
const REMINDER = "Start on the square with the target";

/** How long the view takes to follow an opening, and the player to see that it has. */
const FOLLOW_MS = 500;

/** The board on the screen: which way it lies, its cursor, what is pressed, and what is read out. */
export class LiveBoard {
  /** Whether the cursor is a small-square selection. */
  selected = false;
  /** Whether a pause or a message hides the board. */
  concealed = false;
  /** Whether a finger or a pen pressed last. */
  touch = matchMedia("(pointer: coarse)").matches;
  /** @type {(() => Notes)[]} What modes and the coach put on squares. */
  noteSources = [];
  /** @type {(() => string)[]} What modes add when the status is read out. */
  statusSources = [];
  /** @type {(() => void)[]} What is said when the board can first be played. */
  greetings = [];
  /** @type {number[] | null} */
  #pressed = null;
  /** @type {MadeMove | undefined} The move whose outcome is still to be told. */
  #unannounced;
  #reminding = false;
  #keyboard = false;
  /** Whether the board has the focus only because the page put it there, which shows no cursor. */
  #isOffered = false;
  #wasConcealed = false;

  /**
   * @param {HTMLElement} root
   * @param {CurrentGame} game
   * @param {Settings} settings
   */
  constructor(root, game, settings) {
    const { session } = game;
    this.root = root;
    this.viewport = new Viewport(root);
    this.game = game;
    this.settings = settings;
    this.rotation = Rotation.of(session.board, settings);
    this.element = find("#board", root);
    this.grid = new Grid(this.element, this.rotation);
    this.voice = new Voice(find("#live", root));
    this.controls = new Controls(this, settings);
    listenToPointers(this.controls, this.viewport);
    this.cursor = session.start ?? this.rotation.square(this.rotation.columns >> 1, this.rotation.rows >> 1);
    this.viewport.listeners.push(() => this.moveCursor(this.cursor, this.selected));
    this.#followFocus();
    this.arrange();
    this.revealCursor("center");
    // At once, since a screen reader that finds no focus sets about reading the whole page.
    this.#offerFocus();
  }

  /** Whether the keyboard is in use, and so its cursor shows. */
  get keyboard() {
    return this.#keyboard;
  }

  set keyboard(isUsed) {
    this.#keyboard = this.element.classList.toggle("by-keys", isUsed);
  }

  get session() {
    return this.game.session;
  }

  /** Whether squares are so small that a press only selects one. */
  get selecting() {
    return selectsFirst(this.settings.select_first, this.viewport.usual, this.touch);
  }

  get playable() {
    return this.game.playable;
  }

  /** @param {number} square */
  symbol(square) {
    return this.session.board.cells[square];
  }

  /** @type {(kind: SquareMove, square: number) => void} */
  move(kind, square) {
    const { session } = this;
    if (kind === "open" && (session.start ?? square) !== square && !session.suggested) this.pointAtStart();
    // A chord on an untouched board is no reason to start the clock.
    else if (kind !== "chord" || session.board.clicks || isOpen(this.symbol(square)))
      this.game.move(kind, square);
  }

  /** @param {number} square */
  beginAutoFlag(square) {
    const { session } = this;
    if (session.board.hides(square)) return false;
    // The mark goes first, so that no flag is saved without it.
    if (!session.view.auto_flagged) this.game.move("auto_flag");
    return true;
  }

  /** Fits the board to the window and the settings. */
  arrange() {
    const rotation = Rotation.of(this.session.board, this.settings);
    const rebuilt = JSON.stringify(rotation) !== JSON.stringify(this.rotation);
    const { hasFocus } = this.grid;
    if (rebuilt) {
      this.rotation = rotation;
      this.grid = new Grid(this.element, rotation);
    }
    this.grid.draw(this.session.board.cells);
    this.annotate();
    this.element.classList.toggle("dims", this.settings.dim_finished);
    find("#dock", this.root).classList.toggle("left-hand", this.settings.left_hand);
    this.fit();
    if (rebuilt && this.keyboard) this.focusCursor();
    else if (rebuilt && hasFocus) this.#offerFocus();
  }

  fit() {
    this.viewport.fit(this.rotation, this.settings);
  }

  /**
   * @param {boolean} fresh Whether the game is another than was last drawn.
   * @param {MadeMove} [move]
   * @returns {number[]} The squares that a move changed.
   */
  draw(fresh, move) {
    const { session } = this;
    const { board } = session;
    const announced = fresh || UNSPOKEN.includes(move?.kind) ? undefined : (move ?? this.#unannounced);
    const news = this.grid.watch(this.cursor);
    const changed = this.grid.draw(board.cells, announced?.square);
    this.annotate();
    this.#unannounced = board.awaited.length ? (this.#unannounced ?? announced) : undefined;
    const { start } = session;
    if (announced?.square !== undefined && start !== undefined && changed.length > 1) {
      this.say("Board cleared. Here is the next.");
      this.pointAtStart();
    } else if (announced && !board.awaited.length && board.status === "playing") {
      this.#follow(changed, announced.square);
      // Auto-flag makes several moves at once, of which the last tells all.
      this.voice.say(news(), "square");
      this.voice.say(describeMove(board, announced, changed), "move");
    }
    if (fresh) this.moveCursor(start ?? this.cursor, false);
    if (fresh && start !== undefined) this.revealCursor();
    if (this.playable && !this.concealed) for (const greet of this.greetings.splice(0)) greet();
    // By then a result has closed, and given up the focus.
    if (fresh || this.#wasConcealed) queueMicrotask(() => this.#offerFocus());
    this.#wasConcealed = this.concealed;
    this.#drawTags();
    return announced ? changed : [];
  }

  annotate() {
    const [{ start }, notes] = [this.session, this.noteSources.flatMap((source) => source())];
    this.grid.annotate(start === undefined ? notes : [[start, START], ...notes]);
  }

  /** @param {number[] | null} squares Null when nothing is held down. */
  press(squares) {
    this.#pressed = squares;
    this.#drawTags();
  }

  /**
   * @param {number} square
   * @param {boolean} selected
   */
  moveCursor(square, selected) {
    this.cursor = square;
    this.grid.placeCursor(square);
    this.selected = selected && this.selecting;
    this.#drawTags();
  }

  /** @param {number[]} step Columns and rows, as they lie on the screen. */
  step([across, down]) {
    const [column, row] = this.rotation.place(this.cursor);
    this.moveCursor(this.rotation.square(column + across, row + down), this.selecting);
    this.revealCursor();
  }

  focusCursor() {
    this.keyboard = true;
    this.grid.elements[this.cursor].focus({ preventScroll: true });
    this.revealCursor();
  }

  /** @param {ScrollLogicalPosition} [where] */
  revealCursor(where = "nearest") {
    this.grid.elements[this.cursor].scrollIntoView({ block: where, inline: where });
  }

  pointAtStart() {
    const { start = this.cursor } = this.session;
    this.moveCursor(start, this.selecting);
    if (this.keyboard) this.focusCursor();
    else this.revealCursor();
    this.say(this.grid.hasFocus ? `${REMINDER}.` : `${REMINDER}. ${this.rotation.name(start)}.`);
    this.#reminding = true;
    this.#drawTags();
  }

  /** @param {Point} point */
  squareAt(point) {
    const place = this.concealed ? null : this.viewport.placeAt(point);
    return place ? this.rotation.square(place[0], place[1]) : undefined;
  }

  /** @param {string} text */
  say(text) {
    this.voice.say(text);
  }

  /** Names the cursor's square, where no move of the focus has a screen reader do so. */
  sayCursor() {
    this.voice.say(this.grid.names.placed(this.cursor), "square");
  }

  #followFocus() {
    this.element.addEventListener("focusin", ({ target }) => {
      const square = this.grid.elements.indexOf(/** @type {HTMLElement} */ (target));
      if (!this.#isOffered || square !== this.cursor) this.keyboard = true;
      this.moveCursor(square, this.keyboard);
    });
    this.element.addEventListener("focusout", ({ target, relatedTarget }) => {
      // A square keeps the focus while the whole window is without it.
      this.#isOffered &&=
        target === document.activeElement || this.element.contains(/** @type {Node} */ (relatedTarget));
    });
  }

  /** Gives the board the focus, if nothing in view has it, so that a screen reader begins there. */
  #offerFocus() {
    const { activeElement: focused } = document;
    if (this.concealed || this.session.board.status !== "playing") return;
    if (focused !== document.body && focused?.getClientRects().length) return;
    const { pointer } = this.controls;
    this.#isOffered = true;
    this.grid.elements[this.cursor].focus({ preventScroll: true });
    this.controls.pointer = pointer;
  }

  /**
   * Only under a finger, since a mouse or a cursor would be left on another square.
   * @param {number[]} changed
   * @param {number} [pressed]
   */
  #follow(changed, pressed) {
    if (!this.touch || this.keyboard || !this.viewport.scrolls || changed.length < 2 || pressed === undefined)
      return;
    const places = changed.map((square) => this.rotation.place(square));
    if (!this.viewport.follow(places, this.rotation.place(pressed))) return;
    // The other thumb may be down already.
    this.controls.cancel();
    settle(this.element, FOLLOW_MS);
  }

  #drawTags() {
    const { grid, cursor, selected } = this;
    const { board, start } = this.session;
    grid.tag("pressed", [...board.awaited, ...(this.#pressed ?? [])]);
    grid.tag("selected", selected ? [cursor] : []);
    grid.tag("start", start === undefined ? [] : [start]);
    this.#reminding &&= start === cursor;
    const named = selected && !this.concealed && `${this.rotation.name(cursor)}: ${grid.names.brief(cursor)}`;
    write(find("#selection", this.root), this.#reminding ? REMINDER : named || "");
    const tense = this.#pressed || board.awaited.length;
    find("#face", this.root).dataset.face = board.status === "playing" && tense ? "pressing" : board.status;
  }
}
