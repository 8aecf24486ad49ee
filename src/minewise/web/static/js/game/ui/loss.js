/** Why a game was lost: the line in its result, and the squares that the line points at. */
/** @import {Notes} from "../../draw/grid.js" */
/** @import {Rotation} from "../../draw/rotation.js" */
/** @import {Session} from "../session.js" */
import { nodesOf } from "../../draw/wording.js";

/** @type {(session: Session) => Notes} */
export function lossNotes({ board, view }) {
  const { safe, flags = [], numbers = [] } = view.result?.loss ?? {};
  /** @type {(places: typeof flags, name: string, words: string) => Notes} */
  const mark = (places, name, words) => board.squares(places).map((square) => [square, { name, words }]);
  return [
    ...mark(numbers, "mark-number", "clue"),
    ...mark(safe ? [safe] : [], "mark-safe sign", "was safe"),
    ...mark(flags, "mark-wrong_flag", "trusted"),
  ];
}

/** @type {(session: Session, rotation: Rotation) => (Node | string)[]} */
export function lossLine(session, rotation) {
  const loss = session.view.result?.loss;
  return loss ? nodesOf(loss.words, rotation) : [describeLoss(session)];
}

/** @param {Session} session */
function describeLoss({ board, view: { result } }) {
  if (board.endedBy === "chord") return "The number you pressed trusted a wrong flag, now crossed out.";
  if (!result?.cause) return "Was it a mistake, or bad luck?";
  return result.cause === "bad_luck" ? "Bad luck: you had to guess." : "Avoidable: the review shows how.";
}
