/** Train. Its activities have addresses after the #, so that one cached page serves them all. */
/** @import {PuzzleView, Standing} from "#api" */
/** @import {Activity, Training} from "../training/types.js" */
/** @import {Screen} from "./types.js" */
import { SoundPlayer } from "../draw/sound.js";
import { find } from "../lib/dom.js";
import { CLICK_LEVELS, playClicks } from "../training/clicks.js";
import { takeLesson, takeLessonFor } from "../training/course.js";
import { Drill } from "../training/drill.js";
import { drawHome } from "../training/home.js";
import { loadMistakes, practiseMistakes } from "../training/mistakes.js";
import { playRated } from "../training/rated.js";
import { Records } from "../training/records.js";
import { runSprint } from "../training/sprint.js";
import { Stock } from "../training/stock.js";

/** @type {Map<string, Activity>} */
const ACTIVITIES = new Map(
  Object.entries({
    course: takeLesson,
    "lesson-for": takeLessonFor,
    rated: playRated,
    mistakes: practiseMistakes,
    sprint: runSprint,
    clicks: playClicks,
  }),
);

/** @type {(puzzle: PuzzleView) => boolean} The proofs that release 0.2.0 kept have nothing to draw on the board. */
const canPoint = ({ proof }) => proof.every(({ words }) => "pointed" in words);

/** @type {Screen<{}, Promise<void>>} */
export default async function trainScreen(root, { client, outbox, settings }) {
  const records = new Records(outbox);
  const synced = records.sync();
  const [course] = await Promise.all([records.readCourse(), records.standing ?? synced]);
  if (!course || !records.standing) {
    find("#unreached", root).hidden = false;
    return;
  }
  const standing = () => /** @type {Standing} */ (records.standing);
  const { themes } = standing();
  /** @type {Training} */
  const training = {
    client,
    course,
    records,
    standing,
    stock: new Stock(
      client,
      themes.map(({ theme }) => theme),
      { key: "training:stock:", path: "training/puzzles?theme=", isUsable: canPoint },
    ),
    clickStock: new Stock(client, CLICK_LEVELS, {
      key: "training:clicks:",
      path: "training/click-puzzles?level=",
    }),
    titleOf: (wanted) => themes.find(({ theme }) => theme === wanted)?.title ?? "",
  };
  const sounds = new SoundPlayer();
  const template = find("template#drill", root);

  async function route() {
    const [name, subject = ""] = location.hash.slice(1).split("/");
    const [activity, left] = [ACTIVITIES.get(name), root.querySelector(".drill")];
    left?.remove();
    root.classList.toggle("drilling", !!activity);
    // An activity that shows the standing puts its own listener in place of this.
    records.onChange = () => drawHome(root, training);
    if (!activity) {
      drawHome(root, training);
      if (left) find(".modes a", root).focus({ preventScroll: true });
      // All are kept for when the server is away.
      return void Promise.all([training.stock.fill(), training.clickStock.fill(), loadMistakes(training)]);
    }
    const element = root.appendChild(find(".drill", document.importNode(template.content, true)));
    // With large text the drill is taller than the window, and would keep the list's place.
    scrollTo(0, 0);
    const onward = await activity(new Drill(element, settings, sounds), training, subject);
    if (!element.isConnected) return;
    history.replaceState(null, "", onward ? `#${onward}` : location.pathname);
    route();
  }

  // The player may have trained on another device meanwhile.
  document.addEventListener("visibilitychange", () => document.hidden || records.sync());
  for (const type of ["keydown", "pointerdown"])
    addEventListener(type, () => root.classList.toggle("by-keys", type === "keydown"), true);
  addEventListener("hashchange", route);
  route();
}
