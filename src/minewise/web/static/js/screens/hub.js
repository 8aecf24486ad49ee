/** The glue of screens that the server draws whole: the map, the ending and the bosses. */
import { readBoot } from "../lib/dom.js";
import { Link } from "../sync/link.js";
import { Outbox } from "../sync/outbox.js";
import { Preferences } from "../sync/preferences.js";
import { connectSettings } from "./settings.js";

const boot = readBoot();
const link = new Link(boot);
connectSettings(new Preferences(link, boot.settings));

addEventListener("pageshow", async (event) => {
  const outbox = new Outbox(link);
  const stale = outbox.queue.some((parcel) => parcel.moves.some((move) => move.x !== undefined));
  await outbox.send();
  if (stale || event.persisted) location.reload();
});
