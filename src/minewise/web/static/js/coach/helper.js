/** The hint and the odds overlay in a live game. */
/** @import {Analysis} from "./notes.js" */
import { placeCard } from "../draw/viewport.js";
import { isOpen, isOpenable } from "../game/predict.js";
import { find, loadSheets, make } from "../lib/dom.js";
import { notice, stage, table, watchers } from "../screens/play.js";
import { Advice } from "./advice.js";
import { oddsNotes, rowsOf } from "./notes.js";

const card = find("#advice");
const close = make("button", { className: "button", onclick: () => advice.show(null) }, "Close");
const advice = new Advice(card, () => stage.facing, drawAdvice, close);
/** `hinted` and `asked` are the positions that the hint is for and that the odds were last asked for. */
const state = {
  game: table.session.view.id,
  /** @type {string | undefined} */
  position: undefined,
  hinted: "",
  asked: "",
  busy: false,
  on: false,
  /** @type {Analysis["odds"]} */
  odds: null,
};

/** The position on the screen, which may be ahead of the server's. It is empty unless the game can be played. */
function position() {
  if (!table.session.playable) return "";
  state.position ??= readPosition();
  return state.position;
}

/** A symbol for each square, with what sonar has shown. */
function readPosition() {
  const { board, view } = table.session;
  const cells = board.cells.slice();
  for (const [symbol, places] of Object.entries({ M: view.sonar.mines, S: view.sonar.safe })) {
    for (const square of board.squares(places)) if (isOpenable(cells[square])) cells[square] = symbol;
  }
  return cells.join("");
}

/** @param {string} text */
function tell(text) {
  notice.show(text);
  stage.say(text);
}

/**
 * @param {object} wanted
 * @returns {Promise<Analysis | undefined>} Undefined if there is no answer, or the board has moved on.
 */
async function ask(wanted) {
  const { session } = table;
  const { width, mines } = session.board;
  const asked = position();
  /** @type {Analysis | undefined} */
  const analysis = await table.link
    .call("POST", "analysis", { rows: rowsOf(asked, width), mines, ...wanted })
    .catch(() => undefined);
  if (session !== table.session || asked !== position()) return;
  if (!analysis || analysis.fault) return void tell(analysis?.fault ?? "The server cannot be reached.");
  if (!session.view.assisted) session.move("assist");
  return analysis;
}

function isBegun() {
  const { board, start, playable } = table.session;
  if (!playable || board.awaited.length) return false;
  if (board.cells.some(isOpen)) return true;
  tell(start === undefined ? "Open any square first." : "Open the marked square first.");
  return false;
}

function drawAdvice() {
  stage.annotate();
  if (!advice.hint) {
    if (stage.keyboard && card.contains(document.activeElement)) stage.focusCursor();
    return;
  }
  const notes = advice.notes();
  const cells = notes.map(([square]) => stage.grid.elements[square]);
  cells[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  placeCard(card, cells);
  const cited = notes.filter(([, note]) => /lit|cited/.test(note.name)).slice(0, 4);
  stage.say([advice.text, ...cited.map(([square]) => `${stage.grid.elements[square].ariaLabel}.`)].join(" "));
}

export async function hint() {
  if (advice.hint) return advice.step < advice.hint.steps.length - 1 ? advice.turn(1) : advice.show(null);
  if (!isBegun()) return;
  const { width } = table.session.board;
  const analysis = await ask({ odds: false, near: [stage.cursor % width, Math.floor(stage.cursor / width)] });
  if (!analysis) return;
  state.hinted = position();
  advice.show(analysis.hint, true);
}

export function toggleOdds() {
  if (!state.on && !isBegun()) return;
  setOdds(!state.on);
  stage.say(state.on ? "Odds on. Each covered square gives its chance of a mine." : "Odds off.");
}

/** @param {boolean} on */
function setOdds(on) {
  Object.assign(state, { on, odds: null, asked: "" });
  find("#odds").ariaPressed = `${on}`;
  stage.annotate();
  refreshOdds();
}

async function refreshOdds() {
  if (!state.on || state.busy || !position() || state.asked === position()) return;
  Object.assign(state, { busy: true, asked: position() });
  const analysis = await ask({ hint: false });
  state.busy = false;
  // Figures for an earlier position stay only until the next answer, which is already on its way.
  if (analysis || state.asked === position()) state.odds = analysis?.odds ?? null;
  stage.annotate();
  refreshOdds();
}

loadSheets("#advice");
addEventListener("resize", () => advice.hint && drawAdvice());
stage.annotators.push(() => {
  const { board, playable } = table.session;
  return oddsNotes((state.on && playable && state.odds) || [], board.cells, advice.notes());
});
watchers.push(() => {
  state.position = undefined;
  if (advice.hint && state.hinted !== position()) advice.show(null);
  // A new game starts unassisted.
  if (state.game !== table.session.view.id) setOdds(false);
  state.game = table.session.view.id;
  refreshOdds();
});
