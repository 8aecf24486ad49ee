/** @import {GameView, MoveKind, Settings} from "#api" */
/** @import {Point} from "../../lib/types.js" */
import { Rotation } from "../../draw/rotation.js";
import { drawSample } from "../../draw/sample.js";
import { SoundPlayer } from "../../draw/sound.js";
import { Board } from "../../game/predict.js";
import { listenToMoveKeys } from "../../input/board-keys.js";
import { Controls } from "../../input/controls.js";
import { keysOf, labelOf } from "../../input/keys.js";
import { listenToPointers } from "../../input/pointers.js";
import { find, write } from "../../lib/dom.js";
import { COVERED } from "../../lib/symbols.js";

const LAYOUT = ["*.....*..", "......*.*", "*........", ".......*.", "**...*..*"];
const [WIDTH, HEIGHT] = [LAYOUT[0].length, LAYOUT.length];
/** An opening's middle, and a square with a number. */
const [OPENING, NUMBER] = [12, 23];
/** These leave some numbers finished, some to chord and some to flag around. */
const UNDER_WAY = { opened: [OPENING, 9, 27], flags: [0, 6, 15, 18] };
/** What to try, by how a number is pressed and by whether that also flags. */
const HOW_TO_TRY = {
  tap: {
    opens: "Hold a square to flag it. Tap a number whose mines are flagged to open the rest.",
    flags: "Hold a square to flag it. Tap a number to flag or open what it proves.",
  },
  click: {
    opens: "Right click to flag. Click a number whose mines are flagged to open the rest.",
    flags: "Right click to flag. Click a number to flag or open what it proves.",
  },
  both: {
    opens: "Right click to flag. Press both buttons on a number whose mines are flagged to open the rest.",
    flags: "Right click to flag. Press both buttons on a number to flag or open what it proves.",
  },
};
const SWATCH = ["01HH", "01FH", "012H"];

/** A small board in the Settings dialog, played through the same rules, gestures and controls as a game. */
export class Trial {
  cursor = 0;
  selected = false;
  /** After a win or a loss, any move begins it again. */
  playable = true;
  #board = newBoard();
  #group = "";
  rotation = new Rotation(WIDTH, HEIGHT, false);
  /** @type {HTMLElement[]} By square. */
  #cells = [];
  #sound = new SoundPlayer();

  /**
   * @param {HTMLElement} figure
   * @param {Settings} settings
   */
  constructor(figure, settings) {
    this.figure = figure;
    this.settings = settings;
    this.element = find(".trial", figure);
    this.sample = find(".sample", figure);
    this.controls = new Controls(this, settings);
    find("button", figure).onclick = () => this.reset();
    find(".flagging", figure).onclick = () => this.#setFlagMode(!this.controls.flagMode);
    new ResizeObserver(() => this.#fit()).observe(this.element);
    listenToPointers(this.controls);
    listenToMoveKeys(this.controls);
  }

  get selecting() {
    return this.settings.select_first === "on";
  }

  /** @param {string} group */
  showGroup(group) {
    this.#group = this.figure.dataset.group = group;
    this.reset();
  }

  /** @param {string} name The setting that has just changed. */
  showChange(name) {
    if (name === "sound") this.#play("flood");
    if (name === "first_open") this.#showFirstOpen();
    else if (["auto_flag", "click_chords", "dim_finished"].includes(name)) this.reset();
    else this.#draw();
  }

  reset() {
    this.#begin(UNDER_WAY.opened, UNDER_WAY.flags);
    this.#setFlagMode(false);
    this.#draw();
  }

  /** @type {(square: number, selected: boolean) => void} */
  moveCursor(square, selected) {
    [this.cursor, this.selected] = [square, selected];
    this.#tag("selected", selected ? [square] : []);
  }

  /** @param {number} square */
  symbol(square) {
    return this.#board.cells[square];
  }

  /** @param {Point} point */
  squareAt({ x, y }) {
    const square = this.#cells.indexOf(/** @type {HTMLElement} */ (document.elementFromPoint(x, y)));
    return square < 0 ? undefined : square;
  }

  /** @type {(kind: MoveKind, square: number) => void} */
  move(kind, square) {
    if (this.#board.status !== "playing") return this.reset();
    const before = `${this.#board.cells}`;
    this.#apply(kind, square);
    if (before !== `${this.#board.cells}`) this.#play(kind === "open" || kind === "chord" ? kind : "flag");
    this.#draw();
  }

  /** @param {number[] | null} squares */
  press(squares) {
    this.#tag("pressed", squares ?? []);
  }

  /** @param {boolean} isOn */
  #setFlagMode(isOn) {
    this.controls.flagMode = isOn;
    find(".flagging", this.figure).ariaPressed = `${isOn}`;
  }

  #showFirstOpen() {
    const opens = this.settings.first_open === "opening";
    this.#begin([opens ? OPENING : NUMBER], []);
    this.#draw(
      opens
        ? "Your first move always opens an area."
        : "Your first move is safe, but may open only one square.",
    );
  }

  /** @type {(opened: number[], flags: number[]) => void} */
  #begin(opened, flags) {
    this.#board = newBoard();
    this.moveCursor(0, false);
    for (const square of opened) this.#apply("open", square);
    for (const square of flags) this.#apply("flag", square);
  }

  /** @type {(kind: MoveKind, square: number) => void} */
  #apply(kind, square) {
    this.#board.apply({ kind, x: square % WIDTH, y: Math.floor(square / WIDTH), clock_ms: 0 });
  }

  /** @param {string} name */
  #play(name) {
    if (this.settings.sound) this.#sound.play(name);
  }

  /** @type {(name: string, squares: number[]) => void} */
  #tag(name, squares) {
    for (const [square, cell] of this.#cells.entries()) cell.classList.toggle(name, squares.includes(square));
  }

  #draw(caption = this.#advice()) {
    const { settings } = this;
    // Upright, the board is too small to try a gesture on.
    const turned = settings.turn === "tall" && this.#group === "look";
    this.rotation = new Rotation(WIDTH, HEIGHT, turned);
    this.#cells = drawSample(this.sample, this.rotation, this.#board.cells);
    this.sample.classList.toggle("dims", settings.dim_finished);
    this.figure.classList.toggle("mirrored", settings.left_hand);
    write(find("small", this.figure), caption);
    this.#fit();
  }

  #fit() {
    const { columns, rows } = this.rotation;
    const room = Math.min((this.element.clientWidth - 16) / columns, (this.element.clientHeight - 16) / rows);
    const chosen = this.#group !== "touch" && this.settings.square_px;
    this.sample.style.setProperty("--side", `${chosen || Math.max(1, Math.floor(room))}px`);
  }

  #advice() {
    const { auto_flag, click_chords, keys, keys_at_pointer } = this.settings;
    const { status } = this.#board;
    if (status !== "playing")
      return `${status === "won" ? "Cleared!" : "A mine!"} Press a square to try again.`;
    if (this.#group === "touch" || this.#group === "mouse") {
      const way = this.#group === "touch" ? "tap" : click_chords ? "click" : "both";
      return HOW_TO_TRY[way][auto_flag ? "flags" : "opens"];
    }
    if (this.#group === "look") return "Changes show here at once.";
    const [flag] = keysOf(keys, "flag");
    if (!keys_at_pointer) return "In a game, the arrow keys choose the square that the other keys act on.";
    return `Try it: point at a square and press ${flag ? labelOf(flag) : "a key"}.`;
  }
}

function newBoard() {
  /** @type {Partial<GameView>} */
  const view = {
    width: WIDTH,
    height: HEIGHT,
    rows: LAYOUT.map(() => COVERED.repeat(WIDTH)),
    layout: LAYOUT,
    status: "playing",
    clicks: 0,
    lives: 1,
    treasure: [],
  };
  return new Board(/** @type {GameView} */ (view));
}

/** @param {HTMLElement} sample */
export function paintSwatch(sample) {
  drawSample(sample, new Rotation(SWATCH[0].length, SWATCH.length, false), [...SWATCH.join("")]);
}
