/** Adventure's map. */
/** @import {Screen} from "./types.js" */
import { fill, find, findAll, make, write } from "../lib/dom.js";
import { counted, tenths } from "../lib/numbers.js";

/** @type {Screen} */
export default function adventureScreen(root, { client, store }) {
  const stops = findAll(".trail li", root);

  function draw() {
    const { cleared, data } = store;
    const { lives, stars, next_level } = data.hubs.adventure;
    const waiting = store.waiting.map(({ slot }) => slot);
    let next = next_level;
    while (`adventure/${next}` in cleared) next++;
    const isBehind = !stars || Object.keys(cleared).some((slot) => slot.startsWith("adventure/"));
    find("#behind", root).hidden = !isBehind;
    const carried = client.readLocal("lives:adventure") ?? lives;
    write(find("#lives", root), carried);
    write(find("#lives + span", root), carried === 1 ? "life" : "lives");
    write(find("#total", root), isBehind ? "…" : Object.values(stars).reduce((sum, more) => sum + more, 0));
    const [onward, verb] = [
      find("#onward", root),
      waiting.includes(`adventure/${next}`) ? "Continue" : "Play",
    ];
    write(onward, next > stops.length ? "See the ending" : `${verb} level ${next}`);
    onward.setAttribute("href", `/adventure/${next > stops.length ? "ending" : next}`);

    const found = stops.flatMap((stop, place) => {
      const [level, slot] = [place + 1, `adventure/${place + 1}`];
      const earned = slot in cleared || (!stars && level < next) ? undefined : (stars?.[level] ?? 0);
      const isUnderWay = waiting.includes(slot);
      drawStop(stop, { level, next, earned, isUnderWay, bestMs: data.overview.best_ms[slot] });
      const spare = (isUnderWay && store.gameIn(slot)?.spare_lives) || 0;
      if (spare <= 0) return [];
      const words = `You found ${counted(spare, "more life", "more lives")} in level ${level}. `;
      return make("p", {}, words, make("a", { href: `/${slot}` }, "Clear it"), " to keep what you found.");
    });
    find("#found", root).hidden = !found.length;
    fill(find("#found", root), found);
  }
  store.onChange = draw;
  draw();
}

/**
 * @param {HTMLElement} stop
 * @param {{level: number, next: number, earned?: number, isUnderWay: boolean, bestMs?: number}} standing
 *   With no `earned`, the level's stars and time are waiting for the server.
 */
function drawStop(stop, { level, next, earned, isUnderWay, bestMs }) {
  const [link, lock, stars, best] = findAll(":scope > *", stop);
  const isWaiting = earned === undefined;
  [link.hidden, lock.hidden, stars.hidden] = [level > next, level <= next, !earned];
  link.classList.toggle("cleared", earned !== 0);
  link.classList.toggle("next", level === next);
  const standing = isWaiting ? "cleared, with its stars waiting" : `${earned} of 3 stars`;
  link.ariaLabel = `Level ${level}: ${link.title}, ${standing}${isUnderWay ? ", under way" : ""}`;
  for (const [place, star] of [...stars.children].entries())
    star.classList.toggle("earned", place < (earned ?? 0));
  best.hidden = !isWaiting && bestMs === undefined;
  write(best.children[1], isWaiting ? "…" : tenths(bestMs ?? 0).replace(" ", "\xa0"));
}
