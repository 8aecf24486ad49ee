/** What the game screen has for those who play for time. None of it is needed to make a move, so it loads later. */
/** @import {GameUi} from "../game/ui/game-ui.js" */
import { assetAt, loadSheet } from "../lib/dom.js";
import { raceGhost } from "./ghost.js";
import { connectPace } from "./pace.js";
import { recordPointer } from "./pointer.js";
import { connectWholeResult } from "./whole-result.js";

/** @param {GameUi} ui */
export async function connectSpeed(ui) {
  recordPointer(ui);
  const sheets = ["figures", "game"].map((name) => loadSheet(assetAt(`css/speed/${name}.css`)));
  if ((await Promise.all(sheets)).includes(false)) return;
  connectWholeResult(ui);
  connectPace(ui);
  const { setup } = ui.game.session.view;
  if (setup.mode === "practice" && setup.ghost) raceGhost(ui, setup.ghost);
}
