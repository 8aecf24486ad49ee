/** Leads the player through one board, a move at a time. A slip changes nothing, and brings more help. */
/** @import {HowToMove, StageMove, StageView} from "#api" */
/** @import {Notes} from "../draw/grid.js" */
/** @import {Place} from "../lib/types.js" */
/** @import {Drill} from "./drill.js" */
import { markNote } from "../coach/notes.js";
import { keysOf, labelOf } from "../input/keys.js";
import { make } from "../lib/dom.js";
import { isOpen } from "../lib/symbols.js";
import { drawPips, isTouchDevice } from "./drill.js";

const LARGEST_PX = 96;

/** @type {(drill: Drill, stages: StageView[]) => Promise<void>} Ends with the cleared board in view. */
export async function walkThrough(drill, stages) {
  const { board } = drill.puzzleBoard;
  // Each press must do just what the words say.
  board.controls.settings = { ...drill.settings.values, auto_flag: false, select_first: "off" };
  board.fit.largest = LARGEST_PX;
  drill.element.classList.add("walk");
  const last = stages.length - 1;
  for (const [place, stage] of stages.entries()) {
    drill.score(drawPips(place, last, `${place} of ${last} steps done`));
    drill.showBoard(stage.mines_left);
    drill.tell(place < last ? "plain" : "right", stage.headline, stage.text);
    const scene = new Scene(drill, stage);
    if (stage.move) await askMove(drill, scene, stage.move, stages[place + 1]);
    else if (place < last) await lookOn(drill, scene);
  }
  drill.element.classList.add("cleared");
  drill.sound("win");
}

/** A stage on the board: a frame round its number's neighbours, and a hand that points. */
class Scene {
  /**
   * @param {Drill} drill
   * @param {StageView} stage
   */
  constructor(drill, stage) {
    this.board = drill.puzzleBoard.board;
    this.stage = stage;
    this.cells = [...stage.rows.join("")];
    this.number = stage.number ? this.indexOf(stage.number) : undefined;
    this.draw();
  }

  /** @param {Place} place */
  indexOf([x, y]) {
    return y * this.stage.rows[0].length + x;
  }

  /** @param {number} [pointed] */
  draw(pointed) {
    const { board, cells, number, stage } = this;
    const [before, width] = [board.cells, stage.rows[0].length];
    /** @type {Notes} */
    const notes = pointed === undefined ? [] : [[pointed, { name: "pointed", words: "this one" }]];
    if (number !== undefined) notes.push([number, markNote("number")]);
    const counted = number === undefined || stage.move ? [] : board.rotation.around(number);
    for (const square of counted) notes.push([square, { name: "counted", words: "touches the clue" }]);
    board.show([...cells], width, notes);
    for (const [turn, square] of counted.entries())
      board.grid.elements[square].style.setProperty("--turn", `${turn}`);
    const changed = [...before.keys()].filter((square) => before[square] !== cells[square]);
    board.grid.ripple(changed, board.cursor);
    for (const [name, square] of Object.entries({ frame: number, hand: pointed })) {
      board.element.classList.toggle(`with-${name}`, square !== undefined);
      if (square === undefined) continue;
      board.element.style.setProperty(`--${name}-x`, `${square % width}`);
      board.element.style.setProperty(`--${name}-y`, `${Math.floor(square / width)}`);
    }
  }
}

/** @type {(drill: Drill, scene: Scene) => Promise<void>} Waits for the button, or a press on a covered square. */
async function lookOn(drill, { board, cells }) {
  const pressed = new Promise((resolve) => {
    board.onMove = (_, square) => isOpen(cells[square]) || resolve(square);
  });
  await Promise.race([drill.offer("Which one?"), pressed]);
  board.onMove = null;
}

/** @type {(drill: Drill, move: StageMove, how: HowToMove) => {line: HTMLElement, spoken: string}} */
function wordHow({ settings }, { kind }, { keys, touch, mouse }) {
  const [key = ""] = keysOf(settings.values.keys, kind === "flag" ? "flag" : "open");
  const byKeys = keys.replace("{key}", () => labelOf(key));
  const line = make(
    "p",
    { className: "how" },
    make("span", { className: "for-pointer" }, isTouchDevice() ? touch : mouse),
    make("span", { className: "for-keys" }, byKeys),
  );
  return { line, spoken: isTouchDevice() ? touch : byKeys };
}

/** @type {(drill: Drill, scene: Scene, move: StageMove, next: StageView) => Promise<void>} */
function askMove(drill, scene, move, next) {
  const { board, stage, number, cells } = scene;
  const [how, shown] = [move.how, move.how_when_shown].map((words) => wordHow(drill, move, words));
  /** The square of the last move, on which the second half of a double tap falls. */
  let played = board.cells.some(isOpen) ? board.cursor : undefined;
  let left = move.squares.map((place) => scene.indexOf(place));

  scene.draw(move.is_pointed_at ? left[0] : undefined);
  drill.showActions(how.line);
  board.moveCursor(move.is_pointed_at ? left[0] : (number ?? board.cursor), false);
  drill.speak(stage.headline, stage.text, how.spoken);

  return new Promise((resolve) => {
    const help = make("button", { className: "button", onclick: () => play(left) }, "Do it for me");

    /** @param {number[]} squares */
    function play(squares) {
      played = squares[0];
      left = left.filter((square) => !squares.includes(square));
      for (const square of squares) cells[square] = next.rows.join("")[square];
      if (left.length) {
        drill.sound("open");
        scene.draw();
        drill.showActions(how.line);
        drill.tell("plain", stage.headline, stage.text);
        return drill.speak(`Safe. ${left.length} more to go.`);
      }
      const changes = [...next.rows.join("")].filter((symbol, square) => symbol !== cells[square]);
      drill.sound(changes.length ? "flood" : move.kind === "flag" ? "flag" : "open");
      board.onMove = null;
      resolve();
    }

    /** @param {string} words */
    function slip(words) {
      scene.draw(left[0]);
      board.moveCursor(left[0], false);
      drill.tell("plain", stage.headline, words);
      drill.speak(words, shown.spoken);
      drill.showActions(shown.line, help);
    }

    board.onMove = (kind, square) => {
      const isMark = kind !== "open" && kind !== "chord";
      if (left.includes(square)) {
        if (isMark === (move.kind === "flag")) play([square]);
        else slip(move.wrong_kind);
      } else if (kind === "chord" && square === number && move.kind === "open") play(left);
      else if (square !== played) slip(move.wrong_square);
    };
  });
}
