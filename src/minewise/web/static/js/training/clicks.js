/** Click puzzles, one after another, at a level that the player chooses. */
/** @import {ClickLevel} from "#api" */
/** @import {Drill} from "./drill.js" */
/** @import {Activity, Training} from "./types.js" */
import { make } from "../lib/dom.js";
import { playClickPuzzle } from "./click-puzzle.js";

/** @type {Record<ClickLevel, string>} */
const TITLES = { easy: "Easy", medium: "Medium", hard: "Hard" };
export const CLICK_LEVELS = /** @type {ClickLevel[]} */ (Object.keys(TITLES));
/** How many solves at a level make the next the one to suggest. */
const TO_MOVE_UP = 3;

/** @type {(training: Training, level?: ClickLevel) => number} At one level, or at all. */
export const countSolved = ({ records }, level) =>
  (level ? [level] : CLICK_LEVELS).reduce((sum, one) => sum + records.countClickPuzzles(one), 0);

/** @type {Activity} */
export async function playClicks(drill, training, subject) {
  const level = CLICK_LEVELS.find((one) => one === subject);
  if (!level) return offerLevels(drill, training);
  const { records, clickStock } = training;
  const harder = CLICK_LEVELS.at(CLICK_LEVELS.indexOf(level) + 1);
  const showScore = () =>
    drill.score(make("small", {}, "Solved "), make("b", {}, `${countSolved(training, level)}`));
  records.onChange = showScore;
  drill.name("Fewest clicks", TITLES[level]);
  showScore();
  for (;;) {
    const puzzle = await drill.obtain(() => clickStock.takeFrom(level));
    const ending = await playClickPuzzle(drill, puzzle, true);
    if (ending === "left") continue;
    if (ending === "solved") records.add({ kind: "clicks", level });
    else drill.tell("right", "You did it", "You had seen the way, so this one does not add to your count.");
    showScore();
    const isReady = harder && countSolved(training, level) >= TO_MOVE_UP;
    if ((await drill.offer(isReady && "Harder", "Next puzzle")) === "Harder") return `clicks/${harder}`;
  }
}

/** @type {(drill: Drill, training: Training) => Promise<never>} */
function offerLevels(drill, training) {
  const suggested = CLICK_LEVELS.find((level) => countSolved(training, level) < TO_MOVE_UP) ?? "hard";
  const links = CLICK_LEVELS.map((level) =>
    make(
      "a",
      { className: `button level${level === suggested ? " primary" : ""}`, href: `#clicks/${level}` },
      `${TITLES[level]} `,
      make("small", {}, `${countSolved(training, level)} solved`),
    ),
  );
  drill.name("Fewest clicks");
  drill.present("pointer");
  drill.tell(
    "plain",
    "Make every click count",
    "Clear a small board in the fewest clicks that it can take. You never need to guess. ",
    make("a", { href: "#course/chording" }, "Learn how to save clicks."),
  );
  drill.showActions(...links);
  links[CLICK_LEVELS.indexOf(suggested)].focus({ preventScroll: true });
  training.clickStock.fill();
  return new Promise(() => {});
}
