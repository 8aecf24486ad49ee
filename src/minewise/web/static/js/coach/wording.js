/** Shows what the coach says. The server words it for the board both as dealt and as turned. */
/** @import {Wording} from "#api" */
/** @import {Rotation} from "../draw/rotation.js" */
import { make } from "../lib/dom.js";

/** @type {(words: Wording, rotation: Rotation) => Wording["dealt"]} Runs of text, with their tones. */
const spansOf = (words, rotation) => (rotation.turned && words.turned) || words.dealt;

/** @type {(words: Wording, rotation: Rotation) => string} */
export const textOf = (words, rotation) =>
  spansOf(words, rotation)
    .map(([text]) => text)
    .join("");

/** @type {(words: Wording, rotation: Rotation) => (Node | string)[]} */
export const nodesOf = (words, rotation) =>
  spansOf(words, rotation).map(([text, tone]) =>
    tone ? make("span", { className: `named named-${tone}` }, text) : text,
  );
