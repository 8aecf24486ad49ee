/** @import {GameUi} from "../game/ui/game-ui.js" */
import { find, findAll, write } from "../lib/dom.js";

/**
 * Adds what a mode has to say to the result dialog.
 * @param {GameUi} ui
 */
export function connectStory({ root, game, listeners }) {
  listeners.push(() => {
    const { view } = game.session;
    const story = view.result?.story;
    write(find("#story", root), story?.text ?? "");
    // Of Classic's own line, a story leaves only a record and the cause of a loss.
    find("#verdict", root).hidden = !!story && !view.result?.personal_best && !view.result?.cause;

    find("#stars", root).hidden = !story?.stars.length;
    for (const [index, { terms, earned }] of story?.stars.entries() ?? []) {
      const item = findAll("#stars li", root)[index];
      item.className = earned ? "earned" : "";
      write(item.children[1], terms);
      write(item.children[2], earned ? ": earned" : ": missed");
    }
  });
}
