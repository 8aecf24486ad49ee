/** No-guess boards with a marked start, dealt by the server ahead of their games. */
/** @import {StockedBoard} from "../game/types.js" */
/** @import {Setup} from "../lib/types.js" */
/** @import {Kept, PlannedGame} from "./kept.js" */
import { isSame } from "../lib/same.js";

/** How many boards are kept for a game that was lately played, and for any other. */
const WANTED = { recent: 8, other: 2 };

/** @type {(game: {slot: string, setup: Setup}) => string} */
const keyOf = ({ slot, setup }) => `stock:${slot}:${setup.grade ?? ""}`;

export class Stock {
  /** @type {Set<string>} Those that the server could not fill, which this page does not ask for again. */
  #hard = new Set();

  /** @param {Kept} kept */
  constructor(kept) {
    this.kept = kept;
  }

  /** @type {(game: {slot: string, setup: Setup}) => StockedBoard[]} */
  boardsOf = (game) => this.kept.client.readLocal(keyOf(game)) ?? [];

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
    if (rest.length < boards.length) this.kept.write(keyOf(game), rest);
    return rest.length < boards.length;
  }

  /** @param {PlannedGame[]} games The boards of any others are dropped. */
  keepOnly(games) {
    const keys = games.map(keyOf);
    for (const key of this.kept.client.listLocal("stock:")) if (!keys.includes(key)) this.kept.write(key);
  }

  /** @param {PlannedGame} game */
  async refill(game) {
    const { client, recent } = this.kept;
    const [key, boards] = [keyOf(game), this.boardsOf(game)];
    const isRecent = recent.some((setup) => isSame(setup, game.setup));
    const count = WANTED[isRecent ? "recent" : "other"] - boards.length;
    const isFixed = boards.some((board) => !board.deal);
    if (!game.may_be_stocked || count <= 0 || isFixed || this.#hard.has(key) || client.storageFault) return;
    const dealt = await client.call("POST", "offline/stock", { setup: game.setup, count });
    if (dealt.length < count) this.#hard.add(key);
    this.kept.write(key, [...this.boardsOf(game), ...dealt]);
  }
}
