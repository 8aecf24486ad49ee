/** A Daily's game screen. Its result can be shared, and gives the streak even with no server. */
/** @import {Store} from "../../store/store.js" */
/** @import {GameData} from "../play.js" */
/** @import {Screen} from "../types.js" */
import { find, write } from "../../lib/dom.js";
import { counted } from "../../lib/numbers.js";
import { share } from "../../lib/share.js";
import { Dailies, dayIn } from "../../store/dailies.js";
import modeScreen from "../mode.js";

/** @param {Store} store Empty unless this board's day is known to be kept. */
function describeStreak(store) {
  const day = dayIn(location.pathname);
  const streak = store.data.hubs?.daily && new Dailies(store).streaks.get(day);
  if (streak?.last !== day) return "";
  return `Your streak is ${counted(streak.length, "day")}. Clear tomorrow's Daily to make it ${streak.length + 1}.`;
}

/** @type {Screen<GameData>} */
export default function dailyScreen(root, context) {
  modeScreen(root, context, undefined, ({ game, buttons, listeners }) => {
    const button = find("#copy", root);
    buttons.copy = () =>
      share(button, game.session.view.result?.story?.share, location.origin + location.pathname);
    listeners.push(() => {
      const { board, view } = game.session;
      const story = view.result?.story;
      button.hidden = !story?.share;
      button.classList.toggle("primary", !story?.onward);
      if (board.status === "won" && !story && game.serverAway)
        write(find("#story", root), describeStreak(context.store));
    });
  });
}
