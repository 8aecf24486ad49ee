/** The game screen with a mode's scene added. It draws what it is given, and knows no mode's rules. */
/** @import {Board} from "../game/predict.js" */
/** @import {GameUi} from "../game/ui/game-ui.js" */
/** @import {GameData} from "./play.js" */
/** @import {Context} from "./types.js" */
import { connectPanel } from "../modes/panel.js";
import { connectSonar } from "../modes/sonar.js";
import { connectStory } from "../modes/story.js";
import playScreen from "./play.js";

/** @type {Record<string, import("../draw/sound.js").Tone[]>} */
const MODE_SOUNDS = {
  sonar: [0, 0.22, 0.44].map((start) => [1180, start, 0.5, 0.08 - start / 7, 1120]),
  life: [784, 988, 1319].map((pitch, step) => [pitch, step * 0.07, 0.2, 0.08]),
};

/**
 * @param {HTMLElement} root
 * @param {Context<GameData>} context
 * @param {typeof Board} [Rules] These two are given by a mode that has a script of its own.
 * @param {(ui: GameUi) => void} [connectMode]
 */
export default function modeScreen(root, context, Rules, connectMode) {
  const ui = playScreen(root, context, Rules);
  const { blank } = ui.game;
  Object.assign(ui.soundPlayer.sounds, MODE_SOUNDS);
  connectPanel(ui);
  connectStory(ui);
  if (blank.sonar.charges !== null) connectSonar(ui);
  connectMode?.(ui);
  ui.liveBoard.annotate();
  for (const listener of ui.listeners) listener();
}
