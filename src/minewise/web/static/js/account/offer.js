/** The offer of a recovery code. It takes the place of the start screen's motto, and so needs no room. */
/** @import {Client} from "../sync/client.js" */
import { find, make } from "../lib/dom.js";
import { dayOf } from "../lib/numbers.js";

/** On how many days of play it is shown, if it is never pressed. */
const DAYS = 5;
const KEY = "code-offered";

/**
 * @param {HTMLElement} root
 * @param {Client} client
 */
export function offerRecoveryCode(root, client) {
  const { days = [], isOver = false } = client.readLocal(KEY) ?? {};
  const shownOn = [...new Set([...days, dayOf()])];
  if (isOver || shownOn.length > DAYS) return;
  client.writeLocal(KEY, { days: shownOn });
  const line = find("header p", root);
  const motto = line.textContent;
  const link = make("a", { href: "/player#recovery" }, "Get a recovery code");
  // An inline link's padding moves nothing, and makes it tall enough for a finger.
  Object.assign(link.style, { padding: "var(--s4) 0", color: "var(--accent)", fontWeight: 600 });
  line.style.minHeight = `${line.getBoundingClientRect().height}px`;
  line.replaceChildren(link);
  addEventListener("pageshow", () => client.readLocal(KEY)?.isOver && line.replaceChildren(motto));
}

/** @type {(client: Client) => void} The player has seen a code, and has kept it or chosen not to. */
export const endOffer = (client) => client.writeLocal(KEY, { isOver: true });
