/** What the game screen has for those who play for time. None of it is needed to make a move, so it loads later. */
/** @import {GameUi} from "../game/ui/game-ui.js" */
/** @import {SettingsStore} from "../sync/settings.js" */
import { assetAt, make } from "../lib/dom.js";
import { raceGhost } from "./ghost.js";
import { connectPace } from "./pace.js";
import { recordPointer } from "./pointer.js";
import { connectWholeResult } from "./whole-result.js";

/** @param {string} name */
const loadSheet = (name) =>
  new Promise((onload) =>
    document.head.append(make("link", { rel: "stylesheet", href: assetAt(`css/speed/${name}.css`), onload })),
  );

/**
 * @param {GameUi} ui
 * @param {SettingsStore} settings
 */
export async function connectSpeed(ui, settings) {
  recordPointer(ui);
  await Promise.all(["figures", "game"].map(loadSheet));
  connectWholeResult(ui, settings);
  connectPace(ui, settings);
  const { setup } = ui.game.session.view;
  if (setup.mode === "practice" && setup.ghost) raceGhost(ui, setup.ghost);
}
