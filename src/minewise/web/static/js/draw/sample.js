/** @import {Rotation} from "./rotation.js" */
import { make } from "../lib/dom.js";
import { Grid } from "./grid.js";

/**
 * Draws a picture of a board. It copies the look of a grid that is out of sight, since only a board that is played
 * may have a grid's roles. Its cells stay while their number does, so no press that is under way is lost.
 * @type {(sample: HTMLElement, rotation: Rotation, symbols: string[]) => HTMLElement[]} The cells, by square.
 */
export function drawSample(sample, rotation, symbols) {
  const grid = new Grid(make("div"), rotation);
  grid.draw(symbols);
  sample.style.setProperty("--columns", `${rotation.columns}`);
  if (sample.childElementCount !== symbols.length) sample.replaceChildren(...symbols.map(() => make("i")));
  const cells = /** @type {HTMLElement[]} */ ([...sample.children]);
  return grid.elements.map(({ dataset: { x, y, ...look }, textContent: text }, square) => {
    const [column, row] = rotation.place(square);
    const cell = cells[row * rotation.columns + column];
    for (const name of Object.keys(cell.dataset)) delete cell.dataset[name];
    Object.assign(cell.dataset, look, text && { text });
    cell.classList.toggle("tinted", (column + row) % 2 === 0);
    return cell;
  });
}
