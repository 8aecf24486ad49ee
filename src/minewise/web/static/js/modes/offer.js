/** @import {SettingsStore} from "../sync/settings.js" */
import { find } from "../lib/dom.js";

/**
 * Shows a newcomer the offer of the first lesson, until they have no use for it.
 * @param {HTMLElement} root
 * @param {SettingsStore} settings
 */
export function connectOffer(root, settings) {
  const offer = root.querySelector("#offer");
  if (!offer) return;
  const draw = () => offer.toggleAttribute("hidden", !settings.values.offer_lesson);
  find("button", offer).onclick = () => settings.change({ offer_lesson: false });
  settings.listeners.push(draw);
  draw();
}
