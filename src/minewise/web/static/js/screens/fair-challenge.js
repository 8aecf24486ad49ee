/** The game screen of a friend's challenge under the Fair or Strict rules. */
/** @import {GameData} from "./play.js" */
/** @import {Screen} from "./types.js" */
import { FairBoard } from "../modes/fair-board.js";
import { connectForgiven } from "../modes/forgiven.js";
import modeScreen from "./mode.js";

/** @type {Screen<GameData>} */
export default function fairChallengeScreen(root, context) {
  modeScreen(root, context, FairBoard, connectForgiven);
}
