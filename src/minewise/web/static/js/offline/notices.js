/** Says what cannot be had without the server, or without the browser's storage. */
/** @import {GameUi} from "../game/ui/game-ui.js" */
import { find, findAll, write } from "../lib/dom.js";
import { DEVICE } from "../sync/client.js";
import { askToPersist } from "./persistence.js";

const NEEDS_SERVER = {
  hint: "Hints need the server.",
  odds: "Odds need the server.",
  sonar: "Sonar needs the server.",
  review: "The review needs the server.",
  challenge: "A challenge link needs the server.",
};
const FULL = "This browser's storage is full, so moves that are not saved yet end with this tab.";
const REFUSED = "This browser refuses storage, so moves that are not saved yet end with this tab.";
const NO_ROOM = "This browser's storage is too full to keep Minewise for offline play.";
const NOT_PERSISTENT = "The browser may clear unsent games if space runs short.";

/**
 * @param {GameUi} ui
 * @param {() => [label: string, path: string] | null | undefined} findOnward Where a win leads.
 */
export function explainAbsence(ui, findOnward) {
  const { root, game, buttons } = ui;
  for (const [name, words] of Object.entries(NEEDS_SERVER)) {
    const act = buttons[name];
    // A tool that is in use can always be put away.
    if (act)
      buttons[name] = (button) =>
        game.serverAway && button?.ariaPressed !== "true" ? ui.notify(words) : act(button);
  }

  ui.listeners.push(() => {
    const { board, view } = game.session;
    if (board.status === "playing" || view.result) return;
    const isWon = board.status === "won";
    const onward = isWon && findOnward();
    if (onward) ui.result.leadOn(onward);
    if (!game.serverAway) return;
    if (isWon) write(find("#verdict", root), "Kept here, for the server to confirm.");
    for (const button of findAll("[data-do=challenge]", root)) button.removeAttribute("disabled");
  });
}

/**
 * Each fault is told once.
 * @param {GameUi} ui
 * @returns {() => void} Tells the player that the service worker has no room.
 */
export function watchStorage(ui) {
  const { game } = ui;
  const { client } = game;
  const told = new Set();
  /** @param {string} words */
  function tell(words) {
    if (!told.has(words)) ui.notify(words);
    told.add(words);
  }

  async function check() {
    const fault = client.storageFault;
    if (fault)
      return tell(fault instanceof DOMException && fault.name === "QuotaExceededError" ? FULL : REFUSED);
    const isAtStake = game.serverAway && game.session.board.status !== "playing";
    if (!isAtStake || client.readLocal("persist-told", DEVICE)) return;
    client.writeLocal("persist-told", true, DEVICE);
    if ((await askToPersist(client, true)) === false) tell(NOT_PERSISTENT);
  }
  ui.listeners.push(check);
  check();
  return () => tell(NO_ROOM);
}
