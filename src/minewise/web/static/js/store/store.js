/**
 * The player's data on this device, from which every page that works offline is drawn.
 *
 * `data` is the server's last word, and the server replaces it whole. What has been played here since lies over it
 * under keys of its own, until the server's word includes it: `game:SLOT`, `cleared`, `lives:MODE` and
 * `attempts:SLOT`.
 */
/** @import {KeptGame} from "#api" */
/** @import {Client} from "../sync/client.js" */
/** @import {Data, PlayedGame} from "./types.js" */
import { dayOf } from "../lib/numbers.js";

export class Store {
  /** Draws the screen again. */
  onChange = () => {};
  /** Asks the server for its latest word. */
  refresh = () => {};

  /**
   * @param {Client} client
   * @param {Partial<Data>} [fresh] What came with the page.
   */
  constructor(client, fresh) {
    this.client = client;
    /** @type {Data} A first game is drawn before any of it has come. */
    this.data = {
      games: [],
      unfinished: {},
      overview: { waiting: [] },
      ...client.readLocal("store"),
      ...fresh,
    };
  }

  /** @returns {Record<string, string>} The slots won since, with the day that each game began. */
  get cleared() {
    return this.client.readLocal("cleared") ?? {};
  }

  /** The unfinished games, the latest first. */
  get waiting() {
    /** @type {PlayedGame[]} */
    const played = this.client.listLocal("game:").flatMap((key) => this.client.readLocal(key) ?? []);
    played.sort((a, b) => b.at - a.at);
    return [
      ...played.flatMap(({ view, summary }) => (view.status === "playing" && view.clicks ? summary : [])),
      ...this.data.overview.waiting.filter(
        ({ slot }) => !played.some(({ summary }) => summary.slot === slot),
      ),
    ];
  }

  /** @type {(slot: string) => KeptGame | undefined} */
  gameIn(slot) {
    return this.client.readLocal(`game:${slot}`) ?? this.data.unfinished[slot];
  }

  /** @param {string} mode Whether a win, or a new day, may have changed its figures since the server's word. */
  isBehind(mode) {
    const { today, games } = this.data;
    const isUndated = games.some(({ setup, outlook }) => setup.mode === mode && !outlook.opens_on);
    const hasWon = Object.keys(this.cleared).some((slot) => slot.split("/")[0] === mode);
    return hasWon || !(isUndated || today === dayOf());
  }

  /** @type {(key: string, value?: unknown) => void} Writes nothing once the player has left, perhaps in another tab. */
  write(key, value) {
    if (this.client.ownsDevice) this.client.writeLocal(key, value);
  }
}
