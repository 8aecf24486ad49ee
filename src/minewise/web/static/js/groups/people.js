/** How members are drawn. A name is only ever a text node, in its own direction. */
import { make } from "../lib/dom.js";

/** @typedef {{id: string, name: string}} Person */

/** @type {<Drawn extends HTMLElement>(element: Drawn, person: Person) => Drawn} A member keeps one colour. */
export function tint(element, { id }) {
  element.style.setProperty("--own-hue", `${Number.parseInt(id.slice(0, 6), 16) % 360}`);
  return element;
}

/** @param {Person} person */
export const faceOf = (person) => tint(make("i", { className: "face" }), person);

/** @param {Person} person */
export const nameOf = ({ name }) => make("bdi", { className: "name", title: name }, name);

/** @param {number} ms */
export const raceTime = (ms) => `${(ms / 1000).toFixed(2)}\xa0s`;

/** @param {string} name It is isolated, so that its direction cannot reorder the sentence around it. */
export const quote = (name) => `“\u2068${name}\u2069”`;
