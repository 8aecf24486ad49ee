/** The game screen in a boss fight. */
/** @import {GameData} from "./play.js" */
/** @import {Screen} from "./types.js" */
import { connectBattle } from "../modes/battle.js";
import { BattleBoard } from "../modes/battle-board.js";
import modeScreen from "./mode.js";

/** @type {Screen<GameData>} */
export default function bossScreen(root, context) {
  modeScreen(root, context, BattleBoard, connectBattle);
}
