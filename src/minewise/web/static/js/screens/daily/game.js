/** A Daily's game screen. Its result can be shared, and gives the streak even with no server. */
/** @import {Store} from "../../store/store.js" */
/** @import {GameData} from "../play.js" */
/** @import {Screen} from "../types.js" */
import { find, write } from "../../lib/dom.js";
import { counted, dayOf } from "../../lib/numbers.js";
import { share } from "../../lib/share.js";
import { Dailies, dayIn, traceStreaks } from "../../store/dailies.js";
import modeScreen from "../mode.js";

const OVERDUE = "This counts for the day you began it. Your streak needs today's Daily too.";

/** @type {(store: Store, beganOn: string) => string} Empty if the win adds nothing to the streak. */
function describeStreak(store, beganOn) {
  const day = dayIn(location.pathname);
  if (beganOn !== day || !store.data.hubs?.daily) return "";
  const streak = traceStreaks([...new Dailies(store).kept, day]).get(day);
  if (!streak) return "";
  return `Streak: ${counted(streak.length, "day")}. Win again tomorrow to make it ${streak.length + 1}.`;
}

/** @type {Screen<GameData>} */
export default function dailyScreen(root, context) {
  modeScreen(root, context, undefined, ({ game, buttons, listeners, result }) => {
    const button = find("#copy", root);
    buttons.copy = () =>
      share(button, game.session.view.result?.story?.share, location.origin + location.pathname);
    listeners.push(() => {
      const { board, view, refusal, beganOn } = game.session;
      const story = view.result?.story;
      button.hidden = !story?.share;
      button.classList.toggle("primary", !story?.onward);
      if (board.status !== "won" || refusal) return;
      const line = story?.text ?? (game.serverAway ? describeStreak(context.store, beganOn ?? dayOf()) : "");
      // After midnight, the "tomorrow" that the streak's line speaks of has come.
      const isOverdue = !!line && !story?.onward && dayIn(location.pathname) < dayOf();
      write(find("#story", root), isOverdue ? OVERDUE : line);
      if (isOverdue) {
        result.leadOn(["Today's Daily", "daily"]);
        button.classList.remove("primary");
      }
      // A phone has room for one line, and the streak matters more than a record.
      if (line) find("#verdict", root).hidden = true;
    });
  });
}
