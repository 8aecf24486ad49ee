/** @import {Screen} from "./panel.js" */
import { find, findAll, write } from "../lib/dom.js";

/**
 * Adds what a mode has to say to the result dialog.
 * @param {Screen} screen
 */
export function connectStory({ table, watchers, buttons }) {
  const share = /** @type {HTMLTextAreaElement} */ (find("#share"));

  buttons.copy = async (button) => {
    try {
      await navigator.clipboard.writeText(share.value);
      write(button, "Copied");
    } catch {
      // The clipboard needs HTTPS and the browser's consent.
      share.hidden = false;
      share.select();
    }
  };

  watchers.push(() => {
    const { board, view } = table.session;
    const story = view.result?.story;
    write(find("#story"), story?.text ?? "");
    // Of Classic's own line, only a record and the word on a chord belong here too.
    find("#verdict").hidden =
      !view.result?.personal_best && !(board.status === "lost" && board.endedBy === "chord");

    find("#stars").hidden = !story?.stars.length;
    for (const [index, { terms, earned }] of story?.stars.entries() ?? []) {
      const item = findAll("#stars li")[index];
      item.className = earned ? "earned" : "";
      write(item.children[1], terms);
      write(item.children[2], earned ? ": earned" : ": missed");
    }

    const [label, path] = story?.onward ?? [];
    find("#onward").hidden = !label;
    find("#onward").dataset.to = `/${path}`;
    write(find("#onward"), label ?? "");
    find("#copy").hidden = !story?.share;
    share.value = `${story?.share}\n${location.origin}${location.pathname}`;
    if (!story) {
      share.hidden = true;
      write(find("#copy"), "Copy result");
    }
    find("#again").classList.toggle("primary", !label && !story?.share);
    write(find("#again"), board.status === "lost" ? "Try again" : "Play again");
  });
}
