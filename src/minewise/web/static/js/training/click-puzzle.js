/** One click puzzle on the drill: the player's tries, and the best way if they ask for it. */
/** @import {ClickPuzzleView} from "#api" */
/** @import {Drill, Mood} from "./drill.js" */
import { readKey } from "../input/keys.js";
import { make } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { EXPLODED, isOpen, rowsOf, WRONG_FLAG } from "../lib/symbols.js";
import { ClickRun } from "./click-run.js";
import { Scene } from "./scene.js";

const ADVICE =
  "Each open, flag and press on a number is one click. Plan first: you can work out every square.";

/**
 * Ends with the board cleared in the fewest clicks, or else when the player has seen how and goes on.
 * @param {Drill} drill
 * @param {ClickPuzzleView} puzzle
 * @param {boolean} mayGoOn Whether they may leave it unsolved.
 * @returns {Promise<"solved" | "copied" | "left">} It is copied if it was solved after the best way was shown.
 */
export async function playClickPuzzle(drill, puzzle, mayGoOn) {
  drill.element.classList.add("counting");
  drill.puzzleBoard.board.discard();
  for (let wasShown = false; ; wasShown = true) {
    if (await letTry(drill, puzzle)) {
      drill.tell("right", `Cleared in ${counted(puzzle.best_way.length, "click")}!`, puzzle.comparison);
      return wasShown ? "copied" : "solved";
    }
    if ((await showBestWay(drill, puzzle, mayGoOn)) === "Next puzzle") return "left";
  }
}

/** @type {(drill: Drill, puzzle: ClickPuzzleView, run: ClickRun, rows?: string[]) => Scene} */
function draw(drill, puzzle, run, rows = run.rows) {
  drill.showBoard(run.board.minesLeft);
  drill.countClicks(run.clicks, puzzle.best_way.length);
  return new Scene(drill.puzzleBoard.board, rows);
}

/** @type {(puzzle: ClickPuzzleView, run: ClickRun) => [mood: Mood, headline: string, words: string]} */
function describe({ task, best_way: { length: fewest } }, { clicks, left }) {
  if (!clicks) return ["plain", task, ADVICE];
  if (!left)
    return ["plain", `That took ${clicks} clicks`, `It can be done in ${fewest}. Undo, or start again.`];
  const squares = counted(left, "square");
  if (clicks < fewest)
    return ["plain", task, `You have ${counted(fewest - clicks, "click")} left to open ${squares}.`];
  return ["plain", "No clicks left", `You still have ${squares} to open. Undo, or start again.`];
}

/** @type {(drill: Drill, puzzle: ClickPuzzleView) => Promise<boolean>} False if they ask for the best way. */
function letTry(drill, puzzle) {
  const [{ board }, run, listening] = [drill.puzzleBoard, new ClickRun(puzzle), new AbortController()];
  /** A wrong move stays in view until the next press. */
  let showsFault = false;
  const [undo, restart, show] = ["Undo", "Restart", "Show me"].map((label) =>
    make("button", { className: "button" }, label),
  );

  function update() {
    showsFault = false;
    draw(drill, puzzle, run);
    const [mood, headline, words] = describe(puzzle, run);
    drill.tell(mood, headline, words);
    if (run.clicks && headline === puzzle.task) drill.speak(words);
  }

  /** @type {(square: number, isFlag: boolean) => void} */
  function showFault(square, isFlag) {
    const cells = run.board.cells.map((symbol, at) =>
      at !== square ? symbol : isFlag ? WRONG_FLAG : EXPLODED,
    );
    showsFault = true;
    draw(drill, puzzle, run, rowsOf(cells.join(""), run.board.width));
    drill.sound("blast");
    const headline = isFlag ? "That square is safe" : "That square is a mine";
    drill.tell("wrong", headline, "The numbers and the mines left prove it. Undo, and look again.");
  }

  /** @param {number} clicks */
  function goBack(clicks) {
    board.controls.cancel();
    run.goBack(clicks);
    update();
  }

  undo.onclick = () => goBack(showsFault ? run.clicks : run.clicks - 1);
  restart.onclick = () => goBack(0);
  drill.element.addEventListener(
    "keydown",
    (event) => {
      const button = { undo, restart }[readKey(event, drill.settings.values.keys) ?? ""];
      button?.click();
    },
    { signal: listening.signal },
  );
  drill.showActions(undo, restart, show);
  drill.offerFlagMode();
  update();
  const freeCard = drill.holdCard();
  // On an open square, one Enter too many does no harm.
  board.moveCursor(Math.max(0, board.cells.indexOf("0")), false);

  return new Promise((resolve) => {
    /** @param {boolean} isSolved */
    function end(isSolved) {
      board.onMove = null;
      listening.abort();
      freeCard();
      resolve(isSolved);
    }

    show.onclick = () => end(false);
    board.onMove = (kind, square) => {
      const [before, outcome] = [run.left, run.play(kind, square)];
      if (outcome === "wrong") return showFault(square, kind === "flag");
      update();
      if (outcome === "idle") {
        if (kind === "chord" && run.left && isOpen(run.board.cells[square]))
          drill.tell(
            "plain",
            describe(puzzle, run)[1],
            "That opened nothing, so it is not counted. A number needs all its flags first.",
          );
        return;
      }
      const isSolved = !run.left && run.clicks <= puzzle.best_way.length;
      drill.sound(isSolved ? "win" : before - run.left > 1 ? "flood" : before > run.left ? "open" : "flag");
      if (isSolved) end(true);
    };
  });
}

/** @type {(drill: Drill, puzzle: ClickPuzzleView, mayGoOn: boolean) => Promise<string>} Gives the last button. */
async function showBestWay(drill, puzzle, mayGoOn) {
  const [{ board }, run, { best_way: way }] = [drill.puzzleBoard, new ClickRun(puzzle), puzzle];
  for (;;) {
    const [scene, click] = [draw(drill, puzzle, run), way.at(run.clicks)];
    if (click) {
      const [square, headline] = [scene.indexOf(click.square), `Click ${run.clicks + 1} of ${way.length}`];
      scene.draw(square);
      drill.tell("plain", headline, click.text);
      drill.speak(headline, board.grid.names.placed(square), click.text);
    } else drill.tell("plain", `That is ${counted(way.length, "click")}`, puzzle.comparison);
    const onward = click ? "Next click" : mayGoOn && "Next puzzle";
    const choice = await drill.offer(run.clicks > 0 && "Back", "Try it", onward);
    if (choice === "Back") run.goBack(run.clicks - 1);
    else if (click && choice === onward) run.play(click.kind, scene.indexOf(click.square));
    else return choice;
  }
}
