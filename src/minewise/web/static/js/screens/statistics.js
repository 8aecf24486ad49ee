/** The statistics, which the server draws, and the themes that cost the most, which take a look through the games. */
/** @import {Screen} from "./types.js" */
import { connectDeleting } from "../history/deleting.js";
import { zoneParameters } from "../history/zone.js";
import { find, make } from "../lib/dom.js";
import { dayOf } from "../lib/numbers.js";
import { Records } from "../training/records.js";
import plainScreen from "./plain.js";

const THEMES_SHOWN = 6;

/** @type {Screen<{today: string, day_starts: Record<string, number>}, Promise<void>>} */
export default async function statisticsScreen(root, context) {
  // Days begin by the player's clock, which only the browser knows. The server's guess is often as good.
  const { today, day_starts: starts } = context.boot;
  const agrees =
    today === dayOf() && Object.entries(starts).every(([day, ms]) => +new Date(`${day}T00:00`) === ms);
  const [zone, address] = [zoneParameters(), new URL(location.href)];
  const untold = Object.entries(zone).filter(([name, value]) => address.searchParams.get(name) !== value);
  if (!agrees && untold.length) {
    for (const [name, value] of untold) address.searchParams.set(name, value);
    return location.replace(address);
  }
  plainScreen(root, context);
  const section = /** @type {HTMLElement | null} */ (root.querySelector("#costs"));
  if (!section) return;
  find("a#csv", root).search = `${new URLSearchParams(zone)}`;
  connectDeleting(root, context.client);
  const records = new Records(context.outbox);
  records.onChange = () => {
    const costly = (records.standing?.themes ?? []).filter((theme) => theme.games_lost || theme.waited_ms);
    costly.sort((a, b) => b.games_lost - a.games_lost || b.waited_ms - a.waited_ms);
    const rows = costly
      .slice(0, THEMES_SHOWN)
      .map(({ theme, title, games_lost: lost, waited_ms: waited }) => {
        const cells = [
          make("a", { href: `/train#rated/${theme}` }, title),
          `${lost}`,
          `${Math.round(waited / 1000)}`,
        ];
        return make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));
      });
    find("tbody", section).replaceChildren(...rows);
    section.hidden = !rows.length;
  };
  if (await records.sync()) await records.study();
}
