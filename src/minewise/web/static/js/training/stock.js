/** A few puzzles of every theme, kept in the browser, so that the next one needs no network. */
/** @import {PuzzleView, Theme} from "#api" */
/** @import {Client} from "../sync/client.js" */

const FULL = 6;
const LOW = 3;
/** How many to fetch for a theme that has none: few, since the player is waiting. */
const URGENT = 2;

/** @type {(puzzle: PuzzleView) => boolean} The proofs that release 0.2.0 kept have nothing to draw on the board. */
const canPoint = ({ proof }) => proof.every(({ words }) => "pointed" in words);

export class Stock {
  /** @type {Map<Theme, PuzzleView[]>} */
  #puzzles;
  #isFilling = false;

  /**
   * @param {Client} client
   * @param {Theme[]} themes
   */
  constructor(client, themes) {
    this.client = client;
    this.#puzzles = new Map(
      themes.map((theme) => [theme, (client.readLocal(`training:stock:${theme}`) ?? []).filter(canPoint)]),
    );
    addEventListener("online", () => this.fill());
  }

  get all() {
    return [...this.#puzzles.values()].flat();
  }

  /**
   * The puzzle with the least cost, which is Infinity for one that will not do.
   * @param {(puzzle: PuzzleView) => number} cost
   * @param {Theme} theme What to ask the server for, unless a puzzle in stock costs less than `enough`.
   * @param {number} [enough]
   * @returns {Promise<PuzzleView | undefined>}
   */
  async take(cost, theme, enough = Infinity) {
    if (!this.all.some((puzzle) => cost(puzzle) < enough)) await this.#fetch(theme, URGENT);
    const [best] = this.all.filter((puzzle) => cost(puzzle) < Infinity).sort((a, b) => cost(a) - cost(b));
    if (best) this.#change(best.theme, (puzzles) => puzzles.filter((puzzle) => puzzle !== best));
    this.fill();
    return best;
  }

  /** @param {Theme} theme One that will soon be wanted. */
  async prepare(theme) {
    if (!this.#puzzles.get(theme)?.length) await this.#fetch(theme, LOW);
    await this.fill();
  }

  /** Tops up each theme that is low, the emptiest first. */
  async fill() {
    if (this.#isFilling) return;
    this.#isFilling = true;
    for (let going = true; going; ) {
      const [[theme, { length }]] = [...this.#puzzles].sort(([, a], [, b]) => a.length - b.length);
      going = length <= LOW && (await this.#fetch(theme, length ? FULL - length : URGENT));
    }
    this.#isFilling = false;
  }

  /** @type {(theme: Theme, count: number) => Promise<boolean>} */
  #fetch = async (theme, count) => {
    const more = await this.client
      .call("GET", `training/puzzles?theme=${theme}&count=${count}`)
      .catch(() => []);
    this.#change(theme, (puzzles) => [...puzzles, ...more]);
    return more.length > 0;
  };

  /** @type {(theme: Theme, change: (puzzles: PuzzleView[]) => PuzzleView[]) => void} */
  #change = (theme, change) => {
    this.#puzzles.set(theme, change(this.#puzzles.get(theme) ?? []));
    this.client.writeLocal(`training:stock:${theme}`, this.#puzzles.get(theme));
  };
}
