/** The glue of screens that the server draws whole, and the start of those that add to one. */
import { findAll, readBoot } from "../lib/dom.js";
import { Link } from "../sync/link.js";
import { holdsPlay, Outbox } from "../sync/outbox.js";
import { Preferences } from "../sync/preferences.js";
import { connectSettings } from "./settings.js";

export const boot = readBoot();
export const link = new Link(boot);
connectSettings(new Preferences(link, boot.settings));

// Only the browser knows the player's time zone.
for (const time of findAll("time[data-ms]")) {
  const timeStyle = "day" in time.dataset ? undefined : "short";
  time.textContent = new Date(Number(time.dataset.ms)).toLocaleString([], { dateStyle: "medium", timeStyle });
}

addEventListener("pageshow", async (event) => {
  if (!("showsProgress" in document.body.dataset)) return;
  const outbox = new Outbox(link);
  const stale = outbox.queue.some(holdsPlay);
  await outbox.send();
  if (stale || event.persisted) location.reload();
});
