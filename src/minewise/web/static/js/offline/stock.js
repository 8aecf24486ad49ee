/** No-guess boards with a marked start, dealt by the server ahead of their games. */
/** @import {StockedBoard} from "../game/types.js" */
/** @import {Setup} from "../lib/types.js" */
/** @import {Store} from "../store/store.js" */
/** @import {LikelyGame} from "../store/types.js" */
import { dayOf } from "../lib/numbers.js";
import { isSame } from "../lib/same.js";
import { Refusal } from "../sync/client.js";

/** @typedef {StockedBoard & {release?: string}} Board It names the release that dealt it, unless that was 0.2.0. */

/** How many boards are kept for a game that was lately played, and for any other. */
const WANTED = { recent: 8, other: 2 };

/** @type {(game: {slot: string, setup: Setup}) => string} */
const keyOf = ({ slot, setup }) => `stock:${slot}:${setup.grade ?? ""}`;

export class Stock {
  /** @type {Set<string>} Those that the server could not fill, which this page does not ask for again. */
  #hard = new Set();

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /** Whether every likely game that can have a board has one, and the dated ones reach today. */
  get isWhole() {
    const games = this.store.data.games.filter((game) => game.may_be_stocked && !this.#hard.has(keyOf(game)));
    const reachesToday = games.some(({ outlook }) => (outlook.opens_on ?? "") >= dayOf());
    return reachesToday && games.every((game) => this.boardsOf(game).length);
  }

  /** @type {(game: {slot: string, setup: Setup}) => Board[]} */
  boardsOf = (game) => this.store.client.readLocal(keyOf(game)) ?? [];

  /**
   * A board stays until it is played, so that looking at a game uses none up. One with no `deal` is the game's
   * only board, and stays for good.
   * @param {{slot: string, setup: Setup}} game
   * @param {string[] | null} layout
   * @returns {boolean} Whether it was one of the stock.
   */
  useUp(game, layout) {
    const boards = this.boardsOf(game);
    const rest = boards.filter((board) => !board.deal || `${board.layout}` !== `${layout}`);
    if (rest.length < boards.length) this.store.write(keyOf(game), rest);
    return rest.length < boards.length;
  }

  /** @param {LikelyGame[]} games The boards of any others are dropped. */
  keepOnly(games) {
    const keys = games.map(keyOf);
    for (const key of this.store.client.listLocal("stock:")) if (!keys.includes(key)) this.store.write(key);
  }

  /**
   * A release may retune a game, so an earlier one's boards are replaced, but only once all the new ones are here.
   * @param {LikelyGame} game
   */
  async refill(game) {
    const { client, data } = this.store;
    const [key, { release }] = [keyOf(game), data];
    const listCurrent = () => this.boardsOf(game).filter((board) => board.release === release);
    const isFixed = (/** @type {Board[]} */ boards) => boards.some((board) => !board.deal);
    const isRecent = client.readLocal("recent")?.some((/** @type {Setup} */ one) => isSame(one, game.setup));
    const count = isFixed(listCurrent()) ? 0 : WANTED[isRecent ? "recent" : "other"] - listCurrent().length;
    if (!game.may_be_stocked || count <= 0 || this.#hard.has(key) || client.storageFault) return;
    /** @type {Board[]} */
    const dealt = await client.call("POST", "offline/stock", { setup: game.setup, count }).catch((error) => {
      if (error instanceof Refusal) return [];
      throw error;
    });
    const isShort = dealt.length < count && !isFixed(dealt);
    if (isShort) this.#hard.add(key);
    const kept = isShort ? this.boardsOf(game) : listCurrent();
    this.store.write(key, [...kept, ...dealt.map((board) => ({ ...board, release }))]);
  }
}
