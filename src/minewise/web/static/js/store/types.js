/**
 * What the store holds. The server's parts are as `web/api/offline.py` sends them.
 * @import {Calendar, GameView, Overview, Settings, WaitingGame} from "#api"
 * @import {Setup} from "../lib/types.js"
 */

/**
 * @typedef {object} Outlook
 * @property {string | null} opens_on
 * @property {string | null} after
 * @property {[label: string, path: string] | null} onward
 * @property {{now: number, after_a_loss: number, most: number} | null} lives
 * @property {number | null} [attempts] Release 0.2.0 kept none.
 *
 * @typedef {{slot: string, path: string, setup: Setup, may_be_stocked: boolean, outlook: Outlook}} LikelyGame
 * @typedef {{view: GameView, spare_lives: number}} KeptGame
 * @typedef {KeptGame & {summary: WaitingGame, at: number}} PlayedGame A slot's last game, as the player saw it.
 * @typedef {{lives: number, next_level: number, stars?: Record<number, number>}} AdventureHub
 *
 * @typedef {object} Data
 * @property {string} install
 * @property {string} player
 * @property {string} release
 * @property {Settings} settings
 * @property {string} today
 * @property {Overview} overview
 * @property {Record<string, number>} shares
 * @property {{daily: Calendar, adventure: AdventureHub}} hubs
 * @property {boolean} offers_code
 * @property {LikelyGame[]} games
 * @property {Record<string, KeptGame>} unfinished
 * @property {number} [at] When it was asked for, by this device's clock.
 */
export {};
