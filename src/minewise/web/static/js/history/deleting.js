/** @import {Losses} from "#api" */
/** @import {Client} from "../sync/client.js" */
import { find, findAll, write } from "../lib/dom.js";
import { counted, dayOf } from "../lib/numbers.js";
import { explain } from "../sync/client.js";

const KEPT = "Stars, bosses and Daily streaks stay. This cannot be undone.";

/**
 * Deletes one game, or the losses before a date, once the player has been told what goes.
 * @param {HTMLElement} root
 * @param {Client} client
 */
export function connectDeleting(root, client) {
  const dialog = find("dialog#deleting", root);
  const confirm = find("button#delete", root);
  const [before, abandonedToo] = /** @type {HTMLInputElement[]} */ (findAll("input", dialog));
  /** What the button deletes: always what the words beside it describe. */
  let target = "";

  /** @type {(text: string, path?: string) => void} */
  function offer(text, path = "") {
    write(find("#what-goes", root), text);
    target = path;
    confirm.disabled = !path;
  }

  /** @type {(title: string, isLosses: boolean) => void} */
  function open(title, isLosses) {
    write(find("h2", dialog), title);
    find("#which-losses", root).hidden = !isLosses;
    dialog.showModal();
    find("#keep", root).focus();
  }

  const lossesPath = () =>
    `losses?before_ms=${new Date(`${before.value}T00:00`).getTime()}&abandoned=${abandonedToo.checked}`;

  async function countLosses() {
    offer(before.validity.valid ? "Counting…" : "Choose a date.");
    if (!before.validity.valid) return;
    const path = lossesPath();
    /** @type {Losses | string} */
    const found = await client.call("GET", path).catch(explain);
    if (path !== lossesPath() || find("#which-losses", root).hidden) return;
    if (typeof found === "string") return offer(found);
    const abandoned = abandonedToo.checked ? found.abandoned : 0;
    if (!found.lost && !abandoned) return offer("There are none before that day.");
    const games =
      counted(found.lost, "loss", "losses") +
      (abandoned ? ` and ${counted(abandoned, "abandoned game")}` : "");
    const effect = "with their replays and the puzzles made from them. Win rates and streaks will change.";
    offer(`This deletes ${games}, from every size and mode, ${effect} ${KEPT}`, path);
  }

  for (const button of findAll("[data-delete]", root))
    button.onclick = () => {
      const effect =
        "It will no longer count in your statistics. Its replay goes too, with any record that it holds and any puzzle made from it.";
      offer(`${button.dataset.about}. ${effect} ${KEPT}`, `games/${button.dataset.delete}`);
      open("Delete this game?", false);
    };
  find("#clear-losses", root).onclick = () => {
    before.value ||= dayOf();
    open("Delete old losses?", true);
    countLosses();
  };
  dialog.oninput = countLosses;
  find("#keep", root).onclick = () => dialog.close();
  confirm.onclick = async () => {
    const path = target;
    offer("Deleting…");
    try {
      await client.call("DELETE", path, undefined, { signal: new AbortController().signal });
      location.reload();
    } catch (error) {
      offer(explain(error), path);
    }
  };
}
