/** @import {Preferences} from "../sync/preferences.js" */
import { find, loadSheets, write } from "../lib/dom.js";

/**
 * Ties the settings dialog to the player's settings. Each field is named for the setting that it changes.
 * @param {Preferences} preferences
 */
export function connectSettings(preferences) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#settings"));
  const showDelay = () => write(find("output", dialog), `${preferences.values.hold_ms / 1000} s`);
  find("#open-settings").addEventListener("click", () => {
    /** @type {Record<string, unknown>} */
    const values = preferences.values;
    for (const field of dialog.querySelectorAll("input")) {
      if (field.type === "range") field.value = `${values[field.name]}`;
      else field.checked = values[field.name] === (field.type === "radio" ? field.value : true);
    }
    showDelay();
    loadSheets(".sample[data-sheet]");
    dialog.showModal();
  });
  dialog.addEventListener("input", (event) => {
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (event.target);
    preferences.change({ [name]: type === "checkbox" ? checked : type === "range" ? Number(value) : value });
    showDelay();
    wearSkin();
  });
  const wearSkin = () => {
    document.documentElement.dataset.skin = preferences.values.skin;
    loadSheets(`[data-sheet][data-skin="${preferences.values.skin}"]`);
  };
  wearSkin();
}
