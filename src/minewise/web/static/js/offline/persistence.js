/**
 * Asks the browser never to clear the storage, which can hold games that the server lacks.
 *
 * Chromium and Safari answer with no prompt. They refuse a site that is new to them, and agree once it is
 * installed or, in Chromium, bookmarked or much used, so they are asked on every visit. Firefox asks the player.
 */
/** @import {Client} from "../sync/client.js" */
import { DEVICE } from "../sync/client.js";

/**
 * A browser that prompts is asked once in a tab, when there is something to lose, and once in the installed app.
 * @param {Client} client
 * @param {boolean} [isAtStake] Whether a game has just ended that the server could not take.
 * @returns {Promise<boolean | undefined>} Whether the storage is persistent, if the browser can say.
 */
export async function askToPersist(client, isAtStake = false) {
  const { storage, userAgent } = navigator;
  // No feature tells the two kinds apart. Chromium gives this name too.
  if (!userAgent.includes("AppleWebKit")) {
    const isInstalled = matchMedia("(display-mode: standalone)").matches;
    const key = isInstalled ? "persist-asked-app" : "persist-asked";
    if (!(isAtStake || isInstalled) || client.readLocal(key, DEVICE)) return storage?.persisted();
    client.writeLocal(key, true, DEVICE);
  }
  return storage?.persist().catch(() => undefined);
}
