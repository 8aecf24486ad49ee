/** What the game screen has for those who play for time. None of it is needed to make a move, so it loads later. */
/** @import {GameUi} from "../game/ui/game-ui.js" */
/** @import {SettingsStore} from "../sync/settings.js" */
import { assetAt, loadSheet } from "../lib/dom.js";
import { raceGhost } from "./ghost.js";
import { connectPace } from "./pace.js";
import { recordPointer } from "./pointer.js";
import { connectWholeResult } from "./whole-result.js";

/**
 * @param {GameUi} ui
 * @param {SettingsStore} settings
 */
export async function connectSpeed(ui, settings) {
  recordPointer(ui);
  const sheets = ["figures", "game"].map((name) => loadSheet(assetAt(`css/speed/${name}.css`)));
  if ((await Promise.all(sheets)).includes(false)) return;
  connectWholeResult(ui, settings);
  connectPace(ui, settings);
  const { setup } = ui.game.session.view;
  if (setup.mode === "practice" && setup.ghost) raceGhost(ui, setup.ghost);
}
