/** The guide's live boards. Their answers come from the solver, with the page. */
/** @import {ExerciseResult, Settings} from "#api" */
/** @import {SquareMove} from "../input/controls.js" */
/** @import {Screen} from "./types.js" */
import { oddsNotes } from "../coach/notes.js";
import { StaticBoard } from "../coach/static-board.js";
import { find, findAll, write } from "../lib/dom.js";
import { percent } from "../lib/numbers.js";
import { isMarkable, isOpenable } from "../lib/symbols.js";
import { Records } from "../training/records.js";

/**
 * @typedef {object} Exercise
 * @property {"open" | "flag" | "both" | "unflag" | "guess"} task
 * @property {string[]} rows
 * @property {number} mines
 * @property {Record<string, Record<"safe" | "mines" | "goal_safe" | "goal_mines", number[]>>} answers
 * @property {string[]} numbers
 * @property {(number | null)[][]} odds
 */

/**
 * @param {HTMLElement} figure
 * @param {Exercise} exercise
 * @param {Settings} settings
 * @param {() => void} onSolved
 */
function connectExercise(figure, { task, rows, mines: total, answers, numbers, odds }, settings, onSolved) {
  const width = rows[0].length;
  const board = new StaticBoard(find(".static-board", figure), settings, { largest: 52 });
  const flagMode = find("[aria-pressed]", figure);
  let cells = [""];
  const now = () => answers[cells.join("").replace(/[FQ]/g, "H")];

  /** @type {Record<Exercise["task"], () => boolean>} */
  const goals = {
    open: () => !now().goal_safe.length,
    flag: () => now().goal_mines.every((square) => cells[square] === "F"),
    both: () => goals.open() && goals.flag(),
    unflag: () => now().goal_safe.every((square) => cells[square] !== "F"),
    guess: () => false,
  };

  /**
   * @param {string} text
   * @param {boolean} [solved]
   * @param {boolean} [withOdds]
   */
  function show(text, solved = false, withOdds = false) {
    board.show(cells, width, withOdds ? oddsNotes(odds, cells) : []);
    write(find("output", figure), text);
    write(find(".left", figure), total - cells.filter((symbol) => symbol === "F").length);
    figure.classList.toggle("solved", solved);
    if (solved) onSolved();
  }

  /** @param {number} square */
  function guess(square) {
    const [name, best] = [board.rotation.name(square), now().safe.includes(square)];
    const risk = percent(odds.flat()[square] ?? 0);
    show(
      best ? `${name} has the least risk, at ${risk}.` : `${name} has a ${risk} risk. Another is safer.`,
      best,
      true,
    );
  }

  function approve() {
    if (!goals[task]()) return show("Right. Keep going.");
    const more = task === "open" && now().safe.length;
    show(more ? "Solved! The new numbers prove more, if you want to go on." : "Solved!", true);
  }

  /** @param {number[]} squares They open together, or not at all. */
  function open(squares) {
    const { safe, mines } = now();
    const risky = squares.find((square) => task === "guess" || !safe.includes(square));
    if (risky !== undefined)
      return show(`${board.rotation.name(risky)} ${mines.includes(risky) ? "is" : "could be"} a mine.`);
    for (const square of squares) cells[square] = numbers.join("")[square];
    approve();
  }

  /** @type {(square: number, symbol: string) => void} */
  function mark(square, symbol) {
    const { safe, mines } = now();
    const [name, wasFlag, isMine] = [
      board.rotation.name(square),
      cells[square] === "F",
      mines.includes(square),
    ];
    if (wasFlag && isMine && task === "unflag") return show(`${name} is a mine, so that flag is right.`);
    if (symbol === "F" && !isMine) {
      const isSafe = task !== "guess" && safe.includes(square);
      return show(isSafe ? `${name} is safe, so it takes no flag.` : `${name} could be safe.`);
    }
    cells[square] = symbol;
    if (symbol === "F" || (wasFlag && !isMine)) approve();
    else show("", goals[task]());
  }

  /** @type {Record<SquareMove, (square: number) => void>} */
  const moves = {
    open(square) {
      if (cells[square] === "F") show("A flagged square cannot be opened.");
      else if (isOpenable(cells[square])) task === "guess" ? guess(square) : open([square]);
    },
    chord(square) {
      const around = board.rotation.around(square);
      const covered = around.filter((other) => isOpenable(cells[other]));
      const flags = around.filter((other) => cells[other] === "F").length;
      if (covered.length && `${flags}` === cells[square]) open(covered);
    },
    flag: (square) => isOpenable(cells[square]) && mark(square, "F"),
    question: (square) => isMarkable(cells[square]) && mark(square, "Q"),
    unmark: (square) => isMarkable(cells[square]) && mark(square, "H"),
  };
  board.onMove = (kind, square) => moves[kind](square);

  /** @param {boolean} isOn */
  function setFlagMode(isOn) {
    board.controls.flagMode = isOn;
    flagMode.ariaPressed = `${isOn}`;
  }

  function reset() {
    cells = [...rows.join("")];
    // Where the task is only about flags, a plain press does it too.
    setFlagMode(task === "flag" || task === "unflag");
    show("");
  }
  flagMode.onclick = () => setFlagMode(!board.controls.flagMode);
  find(".reset", figure).onclick = reset;
  reset();
}

/** @type {Screen<{exercises: Record<string, Exercise>}>} */
export default function guideScreen(root, { boot, outbox, settings }) {
  const records = new Records(outbox);
  const figures = findAll("[data-exercise]", root);
  const nameOf = (/** @type {HTMLElement} */ figure) =>
    /** @type {ExerciseResult["exercise"]} */ (figure.dataset.exercise);
  const isDone = (/** @type {HTMLElement} */ figure) => records.achieved.exercises.has(nameOf(figure));
  records.onChange = () => {
    for (const figure of figures) find(".done", figure).hidden = !isDone(figure);
  };
  for (const figure of figures) {
    connectExercise(figure, boot.exercises[nameOf(figure)], settings.values, () => {
      if (!isDone(figure)) records.add({ kind: "exercise", exercise: nameOf(figure) });
      records.onChange();
    });
  }
  records.onChange();
  records.sync();
}
