/** @import {Client} from "../sync/client.js" */

const FULL = 6;
const LOW = 3;
/** How many to fetch for a kind that has none: few, since the player is waiting. */
const URGENT = 2;

/**
 * A few puzzles of every kind, kept in the browser, so that the next one needs no network.
 * @template {string} Kind A theme or a level.
 * @template Puzzle
 */
export class Stock {
  /** @type {Map<Kind, Puzzle[]>} */
  #puzzles;
  #isFilling = false;

  /**
   * @param {Client} client
   * @param {Kind[]} kinds
   * @param {{key: string, path: string, isUsable?: (puzzle: Puzzle) => boolean}} source Where they are kept
   *   and where more are made, each less the kind at its end.
   */
  constructor(client, kinds, { key, path, isUsable = () => true }) {
    this.client = client;
    this.key = key;
    this.path = path;
    this.#puzzles = new Map(
      kinds.map((kind) => [kind, (client.readLocal(key + kind) ?? []).filter(isUsable)]),
    );
    addEventListener("online", () => this.fill());
  }

  get all() {
    return [...this.#puzzles.values()].flat();
  }

  /**
   * The puzzle with the least cost, which is Infinity for one that will not do.
   * @param {(puzzle: Puzzle) => number} cost
   * @param {Kind} kind What to ask the server for, unless a puzzle in stock costs less than `enough`.
   * @param {number} [enough]
   * @returns {Promise<Puzzle | undefined>}
   */
  async take(cost, kind, enough = Infinity) {
    if (!this.all.some((puzzle) => cost(puzzle) < enough)) await this.#fetch(kind, URGENT);
    const [best] = this.all.filter((puzzle) => cost(puzzle) < Infinity).sort((a, b) => cost(a) - cost(b));
    for (const [own, puzzles] of this.#puzzles)
      if (puzzles.includes(best)) this.#change(own, () => puzzles.filter((puzzle) => puzzle !== best));
    this.fill();
    return best;
  }

  /** @param {Kind} kind */
  takeFrom(kind) {
    return this.take((puzzle) => (this.#puzzles.get(kind)?.includes(puzzle) ? 0 : Infinity), kind);
  }

  /** @param {Kind} kind One that will soon be wanted. */
  async prepare(kind) {
    if (!this.#puzzles.get(kind)?.length) await this.#fetch(kind, LOW);
    await this.fill();
  }

  /** Tops up each kind that is low, the emptiest first. */
  async fill() {
    if (this.#isFilling) return;
    this.#isFilling = true;
    for (let going = true; going; ) {
      const [[kind, { length }]] = [...this.#puzzles].sort(([, a], [, b]) => a.length - b.length);
      going = length <= LOW && (await this.#fetch(kind, length ? FULL - length : URGENT));
    }
    this.#isFilling = false;
  }

  /** @type {(kind: Kind, count: number) => Promise<boolean>} */
  #fetch = async (kind, count) => {
    const more = await this.client.call("GET", `${this.path}${kind}&count=${count}`).catch(() => []);
    this.#change(kind, (puzzles) => [...puzzles, ...more]);
    return more.length > 0;
  };

  /** @type {(kind: Kind, change: (puzzles: Puzzle[]) => Puzzle[]) => void} */
  #change = (kind, change) => {
    this.#puzzles.set(kind, change(this.#puzzles.get(kind) ?? []));
    this.client.writeLocal(this.key + kind, this.#puzzles.get(kind));
  };
}
