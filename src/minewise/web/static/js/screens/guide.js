/** The guide's live boards. Their answers come from the solver, with the page. */
/** @import {Place} from "../lib/types.js" */
import { oddsNotes } from "../coach/notes.js";
import { Slate } from "../coach/slate.js";
import { find, findAll, write } from "../lib/dom.js";
import { boot } from "./hub.js";

/**
 * @typedef {object} Exercise
 * @property {"open" | "flag" | "both" | "unflag" | "guess"} task
 * @property {string[]} rows
 * @property {number} mines
 * @property {Place[]} safe
 * @property {Place[]} proved_mines
 * @property {string[]} numbers
 * @property {(number | null)[][]} odds
 */

/**
 * @param {HTMLElement} figure
 * @param {Exercise} exercise
 */
function connect(figure, { task, rows, mines: total, safe: safePlaces, proved_mines, numbers, odds }) {
  const width = rows[0].length;
  const [safe, mines] = [safePlaces, proved_mines].map((places) => places.map(([x, y]) => y * width + x));
  const slate = new Slate(find(".slate", figure), { largest: 52 });
  const flagMode = find("[aria-pressed]", figure);
  let cells = [""];

  /** @type {Record<Exercise["task"], () => boolean>} */
  const goals = {
    open: () => safe.every((square) => /\d/.test(cells[square])),
    flag: () => mines.every((square) => cells[square] === "F"),
    both: () => goals.open() && goals.flag(),
    unflag: () => safe.every((square) => cells[square] !== "F"),
    guess: () => false,
  };

  /**
   * @param {string} text
   * @param {boolean} [solved]
   * @param {boolean} [withOdds]
   */
  function show(text, solved = false, withOdds = false) {
    slate.show(cells, width, withOdds ? oddsNotes(odds, cells) : []);
    write(find("output", figure), text);
    write(find(".left", figure), total - cells.filter((symbol) => symbol === "F").length);
    figure.classList.toggle("solved", solved);
  }

  slate.onPress = (square, other) => {
    if (/\d/.test(cells[square])) return;
    if (task === "guess") {
      const best = safe.includes(square);
      const risk = `${Math.round(100 * (odds.flat()[square] ?? 0))}%`;
      return show(
        best ? `Yes: its risk is only ${risk}.` : `That has a ${risk} risk. Another is safer.`,
        best,
        true,
      );
    }
    if (cells[square] === "F") {
      if (mines.includes(square)) return show("That flag is right: a number needs it.");
      cells[square] = "H";
    } else if (other || flagMode.ariaPressed === "true") {
      if (!mines.includes(square)) return show("The numbers do not prove a mine there.");
      cells[square] = "F";
    } else {
      if (!safe.includes(square))
        return show(mines.includes(square) ? "That is a mine." : "That could be a mine.");
      cells[square] = numbers.join("")[square];
    }
    show(goals[task]() ? "Solved!" : "Right. Keep going.", goals[task]());
  };

  function reset() {
    cells = [...rows.join("")];
    flagMode.ariaPressed = `${task === "flag"}`;
    show("");
  }
  flagMode.hidden = task !== "flag" && task !== "both";
  flagMode.onclick = () => {
    flagMode.ariaPressed = `${flagMode.ariaPressed !== "true"}`;
  };
  find(".reset", figure).onclick = reset;
  reset();
}

for (const figure of findAll("[data-exercise]"))
  connect(figure, boot.exercises[figure.dataset.exercise ?? ""]);
