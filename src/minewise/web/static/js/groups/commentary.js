/** @import {Racer, RaceView} from "#api" */
import { ordinal } from "../lib/numbers.js";

/** A place is told once it has held for this long, so that a close race does not drown the board's speech. */
const STEADY_MS = 4000;
/** Of a crowd's finishes, only these are told. */
const PODIUM = 3;

/** @type {(racers: Racer[], id: string) => number | undefined} A finisher's, or by progress once under way. */
export function placeOf(racers, id) {
  const index = racers.findIndex((racer) => racer.id === id);
  const racer = racers[index];
  return racer?.place ?? (racer?.cleared && racer.status === "racing" ? index + 1 : undefined);
}

/** Tells a racer who cannot see the lanes of their place, and of the finishes. */
export class Commentary {
  /** @type {RaceView} */
  #last;
  /** @type {number | undefined} */
  #toldPlace;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {RaceView} race As the page finds it, which is no news.
   * @param {string} you
   * @param {(text: string) => void} say
   */
  constructor(race, you, say) {
    this.#last = race;
    this.you = you;
    this.say = say;
  }

  /** @param {RaceView} race */
  hear(race) {
    const { racers } = race;
    const before = this.#last.racers;
    this.#last = race;
    const finished = new Set(before.flatMap(({ id, place }) => (place ? id : [])));
    for (const { id, name, place } of racers) {
      if (!place || finished.has(id)) continue;
      if (id === this.you) this.say(`You finished ${ordinal(place)} of ${racers.length}.`);
      else if (place <= PODIUM) this.say(`${name} finished ${ordinal(place)}.`);
    }
    if (placeOf(racers, this.you) === placeOf(before, this.you)) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#tellPlace(), STEADY_MS);
  }

  #tellPlace() {
    const { racers } = this.#last;
    const place = placeOf(racers, this.you);
    const isRacing = racers.some(({ id, status }) => id === this.you && status === "racing");
    if (!place || place === this.#toldPlace || !isRacing || racers.length < 2) return;
    this.#toldPlace = place;
    this.say(`You are ${ordinal(place)} of ${racers.length}.`);
  }
}
