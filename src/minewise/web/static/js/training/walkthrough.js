/** Leads the player through one board, a move at a time. A slip changes nothing, and brings more help. */
/** @import {HowToMove, StageMove, StageView} from "#api" */
/** @import {Drill} from "./drill.js" */
import { keysOf, labelOf } from "../input/keys.js";
import { make } from "../lib/dom.js";
import { isOpen } from "../lib/symbols.js";
import { drawPips, isTouchDevice } from "./drill.js";
import { Scene } from "./scene.js";

const LARGEST_PX = 96;

/** @type {(drill: Drill, stages: StageView[]) => Promise<void>} Ends with the cleared board in view. */
export async function walkThrough(drill, stages) {
  const { board } = drill.puzzleBoard;
  // Each press must do just what the words say.
  board.controls.settings = { ...drill.settings.values, auto_flag: false, select_first: "off" };
  board.fit.largest = LARGEST_PX;
  drill.element.classList.add("walk");
  const last = stages.length - 1;
  for (let place = 0; place <= last; ) {
    const stage = stages[place];
    drill.score(drawPips(place, last, `${place} of ${last} steps done`));
    drill.showBoard(stage.mines_left);
    drill.countClicks(stage.clicks);
    drill.tell(place < last ? "plain" : "right", stage.headline, stage.text);
    const scene = new Scene(board, stage.rows, stage.number, !stage.move);
    board.controls.flagMode = !!stage.move?.is_joined && isTouchDevice();
    if (!stage.move && place < last) await lookOn(drill, scene);
    const goesOn = !stage.move || (await askMove(drill, scene, stage, stages[place + 1]));
    place += goesOn ? 1 : -1;
  }
  drill.element.classList.add("cleared");
  drill.sound("win");
}

/** @param {Drill} drill Made ready for puzzles, after a walkthrough. */
export function endWalk(drill) {
  drill.puzzleBoard.board.controls.settings = drill.settings.values;
  drill.element.classList.remove("walk", "cleared");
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

/**
 * Waits for a stage's move. False if the player would rather go back to the stage before.
 * @type {(drill: Drill, scene: Scene, stage: StageView, next: StageView) => Promise<boolean>}
 */
function askMove(drill, scene, stage, next) {
  const [{ board, number, cells }, move] = [scene, /** @type {StageMove} */ (stage.move)];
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
    const again = make("button", { className: "button primary", onclick: () => end(false) }, "Try again");

    /** @param {boolean} isMade */
    function end(isMade) {
      board.onMove = null;
      removeEventListener("mouseup", letGo);
      resolve(isMade);
    }

    /** The board hears the release first, so one that chords has ended the stage by now. */
    function letGo() {
      drill.tell("plain", stage.headline, move.let_go ?? "");
      drill.showActions(again);
    }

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
      end(true);
    }

    /** @param {string} words */
    function slip(words) {
      scene.draw(left[0]);
      board.moveCursor(left[0], false);
      drill.tell("plain", stage.headline, words);
      drill.speak(words, shown.spoken);
      drill.showActions(shown.line, help);
    }

    if (move.let_go) addEventListener("mouseup", letGo, { once: true });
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
