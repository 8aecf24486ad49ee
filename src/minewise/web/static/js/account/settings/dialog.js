/** @import {SettingsStore} from "../../sync/settings.js" */
import { assetAt, find, findAll, loadSheet, write } from "../../lib/dom.js";
import { KeyEditor } from "./key-editor.js";
import { paintSwatch, Trial } from "./trial.js";

const ORDER = { touch: ["touch", "look", "keys", "mouse"], mouse: ["mouse", "keys", "look", "touch"] };

/**
 * Adds the Settings dialog to the page. Each of its fields is named for the setting that it changes.
 * @param {HTMLElement} root
 * @param {SettingsStore} settings
 * @param {string} markup
 * @returns {Promise<() => void>} Opens the dialog.
 */
export async function connectSettings(root, settings, markup) {
  if (!(await loadSheet(assetAt("css/player/settings.css")))) throw new Error("Settings has no styles.");
  root.insertAdjacentHTML("beforeend", markup);
  const dialog = find("dialog#settings", root);
  const trial = new Trial(find("figure", dialog), settings.values);
  const keyEditor = new KeyEditor(find(".bindings", dialog), settings.values, (keys) => change("keys", keys));
  for (const swatch of findAll(".swatch", dialog)) {
    if ("hasSheet" in swatch.dataset) loadSheet(assetAt(`css/skins/${swatch.dataset.skin}.css`));
    paintSwatch(find(".sample", swatch));
  }

  /** @type {(name: string, value: unknown) => void} */
  function change(name, value) {
    settings.change({ [name]: value });
    drawFields(dialog, settings.values);
    trial.showChange(name);
  }
  dialog.addEventListener("input", (event) => {
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (event.target);
    change(name, type === "checkbox" ? checked : type === "range" ? Number(value) : value);
  });
  for (const button of findAll(".amount button", dialog)) {
    const range = find("input", button.parentElement ?? dialog);
    button.onclick = () => change(range.name, button.ariaPressed === "true" ? Number(range.value) : null);
  }
  for (const form of findAll("[role=tabpanel] form", dialog)) form.onsubmit = () => false;
  connectTabs(dialog, (group) => {
    keyEditor.reset();
    trial.showGroup(group);
  });

  return () => {
    if (dialog.open) return;
    drawFields(dialog, settings.values);
    keyEditor.reset();
    dialog.showModal();
    find("[aria-selected=true]", dialog).focus();
    trial.reset();
  };
}

/** @type {(dialog: HTMLElement, values: Record<string, unknown>) => void} */
function drawFields(dialog, values) {
  for (const field of dialog.querySelectorAll("input")) {
    const value = values[field.name];
    if (field.type === "range") drawAmount(field, /** @type {number | null} */ (value));
    else field.checked = value === (field.type === "radio" ? field.value : true);
  }
}

/** @type {(range: HTMLInputElement, value: number | null) => void} */
function drawAmount(range, value) {
  const { unit, per, null: none = "" } = range.dataset;
  const amount = /** @type {HTMLElement} */ (range.closest(".amount"));
  if (value !== null) range.value = `${value}`;
  range.ariaValueText = value === null ? none : `${value / Number(per)} ${unit}`;
  write(find("output", amount), value === null ? "" : range.ariaValueText);
  amount.querySelector("button")?.setAttribute("aria-pressed", `${value === null}`);
}

/**
 * Puts the groups in the order that suits the device, and shows the first.
 * @type {(dialog: HTMLElement, onShow: (group: string) => void) => void}
 */
function connectTabs(dialog, onShow) {
  const list = find("[role=tablist]", dialog);
  const groups = ORDER[matchMedia("(pointer: coarse)").matches ? "touch" : "mouse"];
  const tabs = groups.map((group) => list.appendChild(find(`#tab-${group}`, list)));

  /** @param {number} chosen */
  function show(chosen) {
    tabs.forEach((tab, place) => {
      tab.ariaSelected = `${place === chosen}`;
      tab.tabIndex = place === chosen ? 0 : -1;
      find(`#group-${groups[place]}`, dialog).hidden = place !== chosen;
    });
    onShow(groups[chosen]);
  }
  tabs.forEach((tab, place) => {
    tab.onclick = () => show(place);
    tab.onkeydown = (event) => {
      const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      const chosen = (to + tabs.length) % tabs.length;
      show(chosen);
      tabs[chosen].focus();
    };
  });
  show(0);
}
