/** @import {SharedLink} from "#api" */
/** @import {Client} from "../sync/client.js" */
import { copy, find, write } from "../lib/dom.js";
import { explain } from "../sync/client.js";

/** @type {Record<SharedLink["audience"], string>} */
const WHO_CAN_OPEN = {
  anyone: "Anyone who has the link can watch this replay and read its review.",
  network: "Anyone on this network who has the link can watch it, while Minewise is running here.",
  computer:
    "Only this computer can open the link. To share it on this network, start Minewise with the command “minewise play --lan”.",
};

/**
 * Shares the reviewed game by a link, and withdraws that link.
 * @param {HTMLElement} card
 * @param {Client} client
 * @param {string} path
 */
export function connectSharing(card, client, path) {
  /** @param {string} method */
  async function call(method) {
    try {
      /** @type {SharedLink} */
      const { url, audience } = await client.call(method, path);
      const hadFocus = card.contains(document.activeElement);
      write(find("small", card), WHO_CAN_OPEN[audience]);
      find("#share", card).hidden = !!url;
      find("#shared", card).hidden = !url;
      Object.assign(find("input", card), { value: url ?? "" });
      find("#copy-link", card).onclick = () => copy(find("#copy-link", card), url ?? "");
      if (hadFocus) find(url ? "#copy-link" : "#share", card).focus();
    } catch (error) {
      write(find("small", card), explain(error));
    }
  }
  find("#share", card).onclick = () => call("PUT");
  find("#unshare", card).onclick = () => call("DELETE");
  call("GET");
}
