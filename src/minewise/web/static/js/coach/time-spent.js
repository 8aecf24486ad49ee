/** Where a game's time went: its hesitations and wasted clicks, and the one thing to work on. */
/** @import {ReplayFrames, Hesitation} from "#api" */
import { find, make, write } from "../lib/dom.js";
import { counted, tenths } from "../lib/numbers.js";
import { describeMoment } from "./key-moments.js";

/** @typedef {{index: number, clock_ms?: undefined, text: string}} Spot A place in the replay. */

/** The most buttons in a row. A longer one helps nobody. */
const MOST_SPOTS = 30;

/**
 * @param {HTMLElement} root
 * @param {ReplayFrames} replay
 * @param {(spot: Spot | Hesitation) => void} onChoose
 */
export function drawTimeSpent(root, { frames, review, wasted, advice }, onChoose) {
  const waits = [...review.hesitations].sort((a, b) => a.index - b.index);
  const duration = frames.at(-1)?.clock_ms || 1;
  /** @type {(group: typeof waits) => number} */
  const sum = (group) => group.reduce((total, wait) => total + wait.duration_ms, 0);

  /** @type {(kind: string, name: string, amount: string, spots: (Spot | Hesitation)[]) => HTMLElement} */
  function entry(kind, name, amount, spots) {
    const buttons = spots.slice(0, MOST_SPOTS).map((spot) => {
      const what = "duration_ms" in spot ? `A pause of ${tenths(spot.duration_ms)}` : "A click";
      const when = describeMoment(spot.clock_ms ?? frames[spot.index].clock_ms);
      return make("button", { onclick: () => onChoose(spot) }, `${what}, ${when}`);
    });
    const summary = make("summary", { className: "spread" }, make("span", {}, name), make("b", {}, amount));
    return make("details", { className: kind }, summary, make("div", { className: "row" }, ...buttons));
  }

  const groups = [...new Set(waits.map(({ title }) => title))].map((title) =>
    waits.filter((wait) => wait.title === title),
  );
  const entries = groups
    .sort((a, b) => sum(b) - sum(a))
    .map((group) =>
      entry("wait", `${group[0].title} (${counted(group.length, "pause")})`, tenths(sum(group)), group),
    );
  if (wasted.length) {
    const spots = wasted.map((index) => ({ index, text: "The next click changes nothing." }));
    entries.push(entry("wasted", "Clicks that changed nothing", `${wasted.length}`, spots));
  }
  const gaps = waits.map(({ clock_ms, duration_ms }) => {
    const gap = make("i");
    gap.style.cssText = `left:${(100 * clock_ms) / duration}%;width:${(100 * duration_ms) / duration}%`;
    return gap;
  });
  find("#time-spent", root).hidden = !entries.length;
  find("#waits", root).replaceChildren(...gaps);
  write(
    find("#waited", root),
    waits.length
      ? `${tenths(sum(waits))} of ${tenths(duration)} went on ${counted(waits.length, "pause")} for thought.`
      : "There was no pause for thought.",
  );
  find("#spent", root).replaceChildren(...entries);
  find("#work-on", root).hidden = !advice;
  write(find("#work-on h2", root), advice?.title ?? "");
  write(find("#work-on p", root), advice?.reason ?? "");
  find("#work-on a", root).setAttribute("href", advice?.path ?? "/train");
}
