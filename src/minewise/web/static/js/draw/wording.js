/** Shows and speaks what the coach says. The screen points with chips, and speech names rows and columns. */
/** @import {Wording} from "#api" */
/** @import {Rotation} from "./rotation.js" */
import { make } from "../lib/dom.js";

/** @type {(words: Wording, rotation: Rotation) => string} What to say aloud, for the board as it lies. */
export const textOf = (words, { turned }) =>
  words.spoken?.[+turned] ?? ((turned && words.turned) || words.dealt).map(([text]) => text).join("");

/** @type {(mark: string, label?: string) => HTMLElement} A mark of the board, inside a sentence. */
export const chipOf = (mark, label = "") => make("span", { className: `mark mark-${mark}` }, label);

/** @type {(words: Wording, rotation: Rotation) => (Node | string)[]} Each reader gets one form of the two. */
export function nodesOf(words, rotation) {
  const text = textOf(words, rotation);
  const pieces = words.pointed?.map((piece) =>
    typeof piece === "string" ? piece : chipOf(piece.mark, piece.label),
  );
  if (!pieces) return [text];
  return [
    make("span", { className: "pointing", ariaHidden: "true" }, ...pieces),
    make("span", { className: "unseen" }, text),
  ];
}
