/** The fields that give a position its size and its count of mines. */
/** @import {Draft} from "./draft.js" */
import { describeRange, find, findAll, write } from "../lib/dom.js";
import { COVERED } from "../lib/symbols.js";
import { countFlags, heightOf, isWhole, parseSize, SIDES, withEdges, withSize } from "./draft.js";

/** The most mines that a board can have, of which a piece shows part. */
const MOST_MINES = 10_000;

/**
 * @param {HTMLElement} root
 * @param {{draft: Draft, edit: (draft: Draft) => void}} study
 */
export function connectSizes(root, study) {
  const [form, counter] = [find("form#sizes", root), find("form#counter", root)];
  /** @param {HTMLInputElement} field */
  const numberIn = (field) => (field.value ? field.valueAsNumber : null);

  // Not on input: typing 30 passes through 3, which would cut the board down.
  form.onchange = () => {
    form.mines.max = isWhole(study.draft) ? form.width.value * form.height.value : MOST_MINES;
    const fault = [form.width, form.height, form.mines].find((field) => !field.validity.valid);
    write(find("#range", form), fault ? describeRange(fault) : "");
    if (!fault)
      study.edit(withSize(study.draft, +form.width.value, +form.height.value, numberIn(form.mines)));
  };
  for (const button of findAll("[data-size]", form))
    button.onclick = () =>
      study.edit(withEdges(withSize(study.draft, ...parseSize(`${button.dataset.size}`)), SIDES, "wall"));
  find("#clear", form).onclick = () =>
    study.edit({ ...study.draft, cells: study.draft.cells.map(() => COVERED) });

  counter.onchange = () => {
    const [{ draft }, field] = [study, counter.left];
    // A game's counter goes below zero when there are too many flags.
    Object.assign(field, { min: -countFlags(draft), max: draft.cells.length - countFlags(draft) });
    write(find(".fault", counter), field.validity.valid ? "" : describeRange(field));
    if (field.validity.valid) study.edit({ ...draft, count: numberIn(field) });
  };
  form.onsubmit = counter.onsubmit = (event) => event.preventDefault();
}

/** @type {(root: HTMLElement, draft: Draft) => void} */
export function drawSizes(root, draft) {
  const [form, counter] = [find("form#sizes", root), find("form#counter", root)];
  form.hidden = draft.isSeen;
  [form.width.value, form.height.value] = [draft.width, heightOf(draft)];
  form.mines.value = counter.left.value = draft.count ?? "";
  for (const fault of [find("#range", form), find(".fault", counter)]) write(fault, "");
}
