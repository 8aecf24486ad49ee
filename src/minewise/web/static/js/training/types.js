/** @import {ClickLevel, ClickPuzzleView, Course, PuzzleView, Standing, Theme} from "#api" */
/** @import {Client} from "../sync/client.js" */
/** @import {Drill} from "./drill.js" */
/** @import {Records} from "./records.js" */
/** @import {Stock} from "./stock.js" */

/**
 * @typedef {object} Training
 * @property {Client} client
 * @property {Course} course
 * @property {Records} records
 * @property {Stock<Theme, PuzzleView>} stock
 * @property {Stock<ClickLevel, ClickPuzzleView>} clickStock
 * @property {() => Standing} standing
 * @property {(theme: Theme) => string} titleOf
 */

/**
 * One way to train. It runs until the player leaves, and gives the address to go to if it ends by itself.
 * @callback Activity
 * @param {Drill} drill
 * @param {Training} training
 * @param {string} subject The rest of its address: a lesson, a theme, a level or a game.
 * @returns {Promise<string>}
 */
export {};
