/** What a device keeps of its player, in their share of browser storage, to fill the shells with. */
/** @import {GameView, Overview, Settings, WaitingGame} from "#api" */
/** @import {Setup} from "../lib/types.js" */
/** @import {Client} from "../sync/client.js" */

/**
 * These three are as `web/api/offline.py` sends them.
 * @typedef {object} Outlook
 * @property {string | null} opens_on
 * @property {string | null} after
 * @property {[label: string, path: string] | null} onward
 * @property {{now: number, after_a_loss: number, most: number} | null} lives
 *
 * @typedef {object} PlannedGame
 * @property {string} slot
 * @property {string} path
 * @property {string} title
 * @property {Setup} setup
 * @property {boolean} may_be_stocked
 * @property {Outlook} outlook
 *
 * @typedef {object} Plan
 * @property {string} install
 * @property {string} player
 * @property {string} release
 * @property {Settings} settings
 * @property {Overview} overview
 * @property {object} answers
 * @property {PlannedGame[]} games
 * @property {GameView[]} waiting
 * @property {string[]} personal
 * @property {boolean} offers_code
 *
 * @typedef {object} KeptGame The last game of a slot, as the player saw it.
 * @property {GameView} view
 * @property {WaitingGame} summary
 * @property {number} spare_lives Those that it has beyond the ones that its mode carries.
 * @property {number} at Orders the games.
 */

export class Kept {
  /** @param {Client} client */
  constructor(client) {
    this.client = client;
  }

  /** @returns {(Pick<Plan, "release" | "overview" | "answers" | "games" | "offers_code"> & {today: string}) | null} */
  get plan() {
    return this.client.readLocal("plan");
  }

  /** @returns {Record<string, string>} The slots won since the plan was made, with the day that each began. */
  get cleared() {
    return this.client.readLocal("cleared") ?? {};
  }

  /** @returns {KeptGame[]} The latest first. */
  get games() {
    return this.client.readAllLocal("game:").sort((a, b) => b.at - a.at);
  }

  /** @returns {Setup[]} The latest first. */
  get recent() {
    return this.client.readLocal("recent") ?? [];
  }

  /** @type {(slot: string) => KeptGame | null} */
  gameIn = (slot) => this.client.readLocal(`game:${slot}`);

  /** @type {(slot: string) => Outlook | undefined} */
  outlookOf = (slot) => this.plan?.games.find((game) => game.slot === slot)?.outlook;

  /** @type {(setup: Setup) => number | null} Null in a mode that carries none. */
  livesIn = ({ mode }) => this.client.readLocal(`lives:${mode}`);

  /**
   * Writes nothing once the player has left or been signed out, perhaps in another tab.
   * @param {string} key
   * @param {unknown} [value]
   */
  write(key, value) {
    if (this.client.ownsDevice) this.client.writeLocal(key, value);
  }

  /**
   * Takes the server's word, which must already hold all that was played here.
   * @param {Plan} plan
   * @param {string} [openSlot] The slot on the screen, which keeps itself.
   */
  adopt({ games, waiting, overview }, openSlot) {
    this.write("cleared");
    for (const { setup, outlook } of games)
      if (outlook.lives) this.write(`lives:${setup.mode}`, outlook.lives.now);
    const lastShown = this.client.readLocal("view")?.id;
    for (const { view, summary } of this.games) {
      const isForBack = view.id === lastShown && view.status !== "playing";
      if (summary.slot !== openSlot && !isForBack) this.write(`game:${summary.slot}`);
    }
    for (const [place, view] of waiting.entries()) {
      const summary = overview.waiting.find(({ id }) => id === view.id);
      const spare_lives = (view.lives ?? 0) - (this.livesIn(view.setup) ?? 0);
      if (summary && summary.slot !== openSlot)
        this.write(`game:${summary.slot}`, { view, summary, spare_lives, at: -place });
    }
  }
}
