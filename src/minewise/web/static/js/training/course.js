/** A lesson: one idea on an example, and then puzzles until the player solves a few in a row. */
/** @import {PuzzleView} from "#api" */
/** @import {Activity, Training} from "./types.js" */
import { describeFlagMode, drawPips, namePresses } from "./drill.js";

/**
 * The first lesson that is not passed.
 * @param {Training} training
 */
export function findNextLesson({ course, records }) {
  const passed = records.achieved.lessons;
  return course.lessons.find(({ name }) => !passed.has(name));
}

/** How many lessons say how to move, before the idea takes that place. */
const FIRST_LESSONS = 3;

/** @param {PuzzleView} puzzle */
function sayHowToMove({ goals }) {
  const [press, other] = namePresses();
  const how = goals.every(({ move }) => move === "flag")
    ? describeFlagMode()
    : `A ${press} opens a square, and a ${other} flags it.`;
  return `${how} Only a move that the numbers prove counts.`;
}

/** @type {Activity} */
export async function takeLesson(drill, training, subject) {
  const { course, records, stock } = training;
  const { lessons, run_to_pass: needed } = course;
  const lesson = lessons.find(({ name }) => name === subject) ?? findNextLesson(training) ?? lessons[0];
  const [number, { theme }, { exercises }] = [lessons.indexOf(lesson), lesson.example, lesson];
  /** @param {number} run */
  const count = (run) => drill.score(drawPips(run, needed, `${run} of ${needed} in a row`));
  /** @param {PuzzleView} puzzle */
  const easiest = (puzzle) => (puzzle.theme === theme ? puzzle.rating : Infinity);

  drill.name(lesson.title, `Lesson ${number + 1} of ${lessons.length}`);
  count(0);
  stock.prepare(theme);
  drill.element.classList.add("wordy");
  drill.show(lesson.example);
  drill.tell("plain", "The idea", lesson.idea);
  if ((await drill.offer("Skip to puzzles", "Show me")) === "Show me") await drill.prove("Your turn");
  drill.element.classList.remove("wordy");

  for (let run = 0, asked = 0; run < needed; asked++) {
    const puzzle =
      exercises[asked % exercises.length] ?? (await drill.obtain(() => stock.take(easiest, theme)));
    const attempt = await drill.ask(puzzle, number < FIRST_LESSONS ? sayHowToMove(puzzle) : lesson.idea);
    run = attempt.solved ? run + 1 : 0;
    count(run);
    if (run === needed) records.add({ kind: "lesson", lesson: lesson.name });
    const left =
      run < needed ? `${needed - run} more in a row, and you have it.` : `That is ${needed} in a row.`;
    await drill.conclude(attempt, left, run < needed ? "Next puzzle" : "Finish");
  }

  const next = lessons[number + 1] ?? findNextLesson(training);
  drill.present("star");
  drill.sound("win");
  if (next) drill.tell("right", "Lesson passed", `Next: ${next.title}.`);
  else drill.tell("right", "Course complete", "You know every idea. Rated puzzles will mix them up.");
  const choice = await drill.offer("All lessons", next ? "Next lesson" : "Rated puzzles");
  return choice === "All lessons" ? "" : next ? `course/${next.name}` : "rated";
}
