/** @import {Analysis} from "#api" */
/** @import {Rotation} from "../draw/rotation.js" */
/** @import {Draft} from "./draft.js" */
import { nodesOf, textOf } from "../draw/wording.js";
import { find, write } from "../lib/dom.js";
import { counted, percent } from "../lib/numbers.js";
import { countFlags, doubtsOf, isAllInView, isBlank, positionOf, totalOf } from "./draft.js";
import { findOddsElsewhere } from "./findings.js";
import { verdictOf, wordDoubts, wordIfWhole } from "./verdict.js";

/**
 * @typedef {object} Answer
 * @property {Partial<Analysis>} analysis
 * @property {string} [failure] Why there is none, where the server did not say.
 * @property {boolean} [isAwaited]
 */

/**
 * Fills the card of the answer, around its proof.
 * @param {HTMLElement} card
 * @param {Answer} answer
 * @param {Draft} draft
 * @param {{rotation: Rotation, withOdds: boolean}} view
 */
export function drawAnswer(card, { analysis, failure, isAwaited }, draft, { rotation, withOdds }) {
  const { fault_words: words } = analysis;
  const fault = words ? textOf(words, rotation) : (analysis.fault ?? "");
  const lacking =
    isAwaited && !isBlank(draft) ? { title: "Is there a safe move?" } : failure && { title: "No answer" };
  const verdict = lacking
    ? { tone: "", summary: failure ?? "", ...lacking }
    : verdictOf(analysis, draft, fault);
  card.dataset.tone = verdict.tone;
  write(find("#verdict", card), verdict.title);
  write(find("#summary", card), verdict.summary);
  if (words && !lacking)
    find("#summary", card).replaceChildren(...nodesOf(words, rotation), verdict.summary.slice(fault.length));
  find("#again", card).hidden = !failure;

  const isAnswered = !!(analysis.odds ?? analysis.certain);
  const elsewhere = withOdds && analysis.odds && findOddsElsewhere(analysis, draft);
  const odds = elsewhere
    ? `Away from the numbers, a square's chance of a mine is ${percent(elsewhere)}.`
    : "";
  write(find("#caveat", card), isAnswered ? fault || odds : "");

  find("#doubts", card).hidden = !doubtsOf(draft).length;
  write(find("#doubts", card), wordDoubts(draft));
  find("#if-whole", card).hidden = !(isAnswered && positionOf(draft).may_be_whole);
  write(find("#if-whole p", card), wordIfWhole(analysis, draft));
  drawCounter(find("#counter", card), draft);
}

/** @type {(form: HTMLElement, draft: Draft) => void} A count is of use only with every flag in view. */
function drawCounter(form, draft) {
  form.hidden = !(draft.isSeen && isAllInView(draft));
  const [total, flags] = [totalOf(draft), countFlags(draft)];
  const detail = `With ${counted(flags, "flag")}, that is ${total} in all.`;
  write(find("b", form), total === null ? "How many mines are left?" : "Mines left");
  write(find("label small", form), total === null ? "Your game's counter may settle more." : detail);
}
