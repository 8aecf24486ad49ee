/** Why a game was lost: the line in its result, and the squares that the line points at. */
/** @import {Notes} from "../../draw/grid.js" */
/** @import {Session} from "../session.js" */

/** @type {(session: Session) => Notes} */
export function lossNotes({ board, view }) {
  const { safe, flags = [] } = view.result?.loss ?? {};
  const note = safe ? { name: "found-safe", words: "was safe" } : { name: "fault", words: "ringed" };
  return board.squares(safe ? [safe] : flags).map((square) => [square, note]);
}

/** @param {Session} session */
export function describeLoss({ board, view: { result } }) {
  if (result?.loss) return result.loss.why;
  if (board.endedBy === "chord") return "A chord opened it, because a crossed-out flag was wrong.";
  if (!result?.cause) return "Was it a mistake, or bad luck?";
  return result.cause === "bad_luck" ? "Bad luck: you had to guess." : "Avoidable: the review shows how.";
}
