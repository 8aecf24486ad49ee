/** A screen that the server draws whole. */
/** @import {Screen} from "./types.js" */
import { findAll } from "../lib/dom.js";
import { hasBoardMoves } from "../sync/parcels.js";

/** @type {Screen} */
export default function plainScreen(root, { outbox }) {
  // Only the browser knows the player's time zone.
  for (const time of findAll("time[data-ms]", root)) {
    const timeStyle = "day" in time.dataset ? undefined : "short";
    time.textContent = new Date(Number(time.dataset.ms)).toLocaleString([], {
      dateStyle: "medium",
      timeStyle,
    });
  }

  /** @param {boolean} restored Whether Back brought the page out of the browser's cache. */
  async function reloadIfStale(restored) {
    const count = () => outbox.list("outbox:").filter(hasBoardMoves).length;
    const before = count();
    await outbox.send();
    if (count() < before || restored) location.reload();
  }
  if (!("showsProgress" in root.dataset)) return;
  reloadIfStale(false);
  addEventListener("pageshow", (event) => event.persisted && reloadIfStale(true));
}
