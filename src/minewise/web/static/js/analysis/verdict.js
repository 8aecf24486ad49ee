/** The words of the answer to "Is there a safe move?". */
/** @import {Analysis} from "#api" */
/** @import {Draft} from "./draft.js" */
/** @import {Findings} from "./findings.js" */
import { counted } from "../lib/numbers.js";
import { isOpen, isOpenable } from "../lib/symbols.js";
import { countFlags, doubtsOf, HIDDEN, isBlank, isWhole, positionOf, sidesWith, totalOf } from "./draft.js";
import { findingsIfWhole, findingsOf } from "./findings.js";

/** @typedef {{tone: "yes" | "no" | "fault" | "", title: string, summary: string}} Verdict */

/** @type {(findings: Findings, draft: Draft, more?: string) => string} */
function summarise({ safe, mines }, draft, more = "") {
  const toFlag = countFlags(draft) ? " to flag" : "";
  const parts = [
    safe.length && counted(safe.length, `${more}safe square`),
    mines.length && counted(mines.length, `${more}certain mine`) + toFlag,
  ].filter(Boolean);
  return parts.length ? `${parts.join(" and ")}.` : "";
}

/** @type {(analysis: Partial<Analysis>, draft: Draft) => string} Why nothing is safe, as far as can be told. */
function titleWithNothingSafe(analysis, draft) {
  const { mines } = findingsOf(analysis, draft);
  if (doubtsOf(draft).length) return "No safe move yet";
  if (findingsIfWhole(analysis, draft).safe.length) return "Only if this is the whole board";
  if (!isWhole(draft) || draft.cells.includes(HIDDEN)) return "No safe move in view";
  if (totalOf(draft) === null) return "Not from the numbers alone";
  if (!analysis.odds) return "No safe move was found";
  const isDone =
    draft.cells.filter(isOpenable).length === mines.length && !analysis.hint?.steps.at(-1)?.guess;
  return isDone ? "Nothing is left to open" : "No, you have to guess";
}

/**
 * @param {Partial<Analysis>} analysis
 * @param {Draft} draft
 * @param {string} fault The analysis's fault, in words.
 * @returns {Verdict}
 */
export function verdictOf(analysis, draft, fault) {
  if (isBlank(draft))
    return {
      tone: "",
      title: "Paint what you see",
      summary: "Pick a brush, and press the squares. Press an edge if the board goes on past it.",
    };
  if (!analysis.odds && !analysis.certain) {
    const advice = draft.isSeen ? " Something may be misread: press a square or an edge to correct it." : "";
    return { tone: "fault", title: "Something does not fit", summary: fault + advice };
  }
  const findings = findingsOf(analysis, draft);
  const found = summarise(findings, draft);
  const either = `True in either case, whole or a piece: ${found || "nothing is certain."}`;
  const summary = positionOf(draft).may_be_whole ? either : found;
  if (findings.safe.length) return { tone: "yes", title: "Yes, there is a safe move", summary };
  if (!draft.cells.some(isOpen)) return { tone: "no", title: "No square is open yet", summary };
  return { tone: "no", title: titleWithNothingSafe(analysis, draft), summary };
}

/** @type {(analysis: Partial<Analysis>, draft: Draft) => string} */
export function wordIfWhole(analysis, draft) {
  if (!analysis.if_whole) return "These numbers fit no whole board, so it must go on past an edge.";
  const more = summarise(findingsIfWhole(analysis, draft), draft, "more ");
  return more ? `${more} They have dashed marks.` : "Nothing more is certain.";
}

/** @param {Draft} draft */
export function wordDoubts(draft) {
  const [squares, edges] = [draft.unsure.length, sidesWith(draft, "unsure").length];
  const parts = [squares && counted(squares, "circled square"), edges && counted(edges, "edge")];
  const verb = squares + edges > 1 ? "are" : "is";
  return `${parts.filter(Boolean).join(" and ")} ${verb} in doubt, and left out of this answer.`;
}
