/** The game screen under the Fair or Strict rules. */
/** @import {GameData} from "./play.js" */
/** @import {Screen} from "./types.js" */
import { FairBoard } from "../modes/fair-board.js";
import { connectForgiven } from "../modes/forgiven.js";
import playScreen from "./play.js";

/** @type {Screen<GameData>} */
export default function fairScreen(root, context) {
  const ui = playScreen(root, context, FairBoard);
  connectForgiven(ui);
  for (const listener of ui.listeners) listener();
}
