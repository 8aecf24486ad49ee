/** The analysis board. The address always holds the position, so it can be shared and reloaded. */
/** @import {Analysis, Settings} from "#api" */
/** @import {Screen} from "./types.js" */
import { FileOpener } from "../coach/file-opener.js";
import { HintCard } from "../coach/hint-card.js";
import { noteAt, oddsNotes } from "../coach/notes.js";
import { SlowRequest } from "../coach/slow-request.js";
import { StaticBoard } from "../coach/static-board.js";
import { textOf } from "../coach/wording.js";
import { copy, describeRange, find, write } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { explain } from "../sync/client.js";
import { takeWarning } from "../sync/files.js";

/** @type {Partial<Settings>} Settings under which a press paints at once, and leaves no question mark. */
const PAINTING = { question_marks: false, select_first: "off" };

/** @type {Screen} */
export default function analysisScreen(root, { client, settings }) {
  const form = find("form#sizes", root);
  const board = new StaticBoard(find(".static-board", root), settings.values, {
    largest: 56,
    height: () => Math.max(300, innerHeight - 250),
  });
  board.controls.settings = Object.setPrototypeOf({ ...PAINTING }, settings.values);
  const hintCard = new HintCard(find(".advice", root), () => board.rotation, draw);
  const request = new SlowRequest(find("#busy", root));
  const fileOpener = new FileOpener(client, find(".opener", root));
  const state = {
    /** @type {string[]} */
    cells: Array(81).fill("H"),
    width: 9,
    /** @type {number | null} The mine count, or null if it is not known. */
    mines: 10,
    /** @type {Partial<Analysis>} */
    analysis: {},
    version: 0,
    asking: false,
    /** Whether the paste box was used since a square was last painted. */
    pasting: false,
  };

  function draw() {
    const { cells, width, analysis } = state;
    const { odds, certain, fault_square: square } = analysis;
    const fault = noteAt(square ? [square] : [], width, { name: "fault", words: "at fault" });
    board.show(cells, width, [...oddsNotes(odds ?? certain ?? [], cells, hintCard.notes()), ...fault]);
  }

  function edited() {
    state.version++;
    write(find("#trouble", root), "");
    draw();
    if (!state.asking) refresh();
    else if (request.slow) request.cancel();
  }

  /** Asks for the analysis, one request at a time, always ending on the latest edit. */
  async function refresh() {
    const { version, mines } = state;
    const position = { rows: board.rows, mines: mines ?? 0, counted: mines !== null };
    state.asking = true;
    const { answer, failure } = await request.run(async ({ signal }) => {
      const { path } = await client.call("POST", "links/position", position, { signal });
      if (version !== state.version) return null;
      history.replaceState(null, "", path);
      return client.call("POST", "analysis", position, { signal });
    });
    state.asking = false;
    if (version !== state.version) return void refresh();
    const show = () => present(answer ?? { fault: failure }, "Cancelled.");
    if (state.pasting) fileOpener.keepInView(show);
    else show();
    find("#again", root).hidden = !!answer;
  }

  /**
   * @param {typeof state.analysis} analysis
   * @param {string} [otherwise] What to say if it has neither an answer nor a fault.
   */
  function present(analysis, otherwise = "") {
    state.analysis = analysis;
    hintCard.show(analysis.hint ?? null);
    const odds = (analysis.odds ?? analysis.certain)?.flat();
    const [safe, mines] = [0, 1].map((certain) => odds?.filter((chance) => chance === certain).length ?? 0);
    const summary = `${counted(safe, "safe square")} and ${counted(mines, "certain mine")}.`;
    const { fault_words: words } = analysis;
    const fault = words ? textOf(words, board.rotation) : (analysis.fault ?? "");
    write(find("#summary", root), odds ? summary : fault || otherwise);
    write(find("#caveat", root), odds ? fault : "");
    find("#summary", root).classList.toggle("fault", !odds && !!fault);
    find("#again", root).hidden = true;
  }

  const brush = () => find("input[name=brush]:checked", root).value;

  /** @param {number} square */
  function paint(square, symbol = brush()) {
    if (square < 0 || state.cells[square] === symbol) return;
    state.cells[square] = symbol;
    state.pasting = false;
    edited();
  }

  function resize() {
    form.mines.max = form.width.value * form.height.value;
    const fault = [form.width, form.height, form.mines].find((field) => !field.validity.valid);
    write(find("#range", root), fault ? describeRange(fault) : "");
    if (fault) return;
    const { rows } = board;
    const width = form.width.valueAsNumber;
    state.cells = Array.from(
      { length: width * form.height.value },
      (_, square) => rows[Math.floor(square / width)]?.[square % width] ?? "H",
    );
    Object.assign(state, { width, mines: form.mines.value ? form.mines.valueAsNumber : null, analysis: {} });
    hintCard.show(null);
    edited();
  }

  async function load() {
    const { hash } = location;
    if (!hash) return edited();
    try {
      const shared = await client.call("GET", `links/position?code=${encodeURIComponent(hash.slice(1))}`);
      const { rows } = shared;
      const mines = shared.counted === false ? null : shared.mines;
      Object.assign(state, { cells: [...rows.join("")], width: rows[0].length, mines, analysis: {} });
      [form.width.value, form.height.value, form.mines.value] = [state.width, rows.length, mines ?? ""];
      write(find("#range", root), "");
      hintCard.show(null);
      edited();
    } catch (error) {
      present({}, "Nothing to analyse yet.");
      write(find("#trouble", root), explain(error));
      find("#trouble", root).scrollIntoView({ block: "nearest" });
    }
  }

  request.onSlow = () => present({}, "");
  board.onTurn = edited;
  // A number can be painted over, so to the controls it is as good as covered.
  board.symbol = (square) => (state.cells[square] === "F" ? "F" : "H");
  board.onMove = (kind, square) => {
    if (kind === "open") paint(square);
    else if (kind === "flag" || kind === "unmark") paint(square, kind === "flag" ? "F" : "H");
  };
  /** @param {PointerEvent} event */
  function drag({ pointerType, buttons, ctrlKey, target }) {
    if (pointerType === "mouse" && buttons === 1 && !ctrlKey) paint(board.squareOf(target));
  }
  board.element.addEventListener("pointerdown", drag);
  board.element.addEventListener("pointerover", drag);
  board.element.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey) return;
    if (/^[0-8]$/.test(key)) paint(board.cursor, key);
    else if (/^(h|Backspace|Delete)$/i.test(key)) paint(board.cursor, "H");
  });
  // Not on input: typing 30 passes through 3, which would cut the board down.
  form.addEventListener("change", resize);
  form.addEventListener("submit", (event) => event.preventDefault());
  find("#clear", root).onclick = () => {
    state.cells.fill("H");
    edited();
  };
  find("#share", root).onclick = () => copy(find("#share", root), location.href);
  find("#again", root).onclick = edited;
  find("#read", root).onclick = () => {
    write(find("#reading", root), "");
    state.pasting = true;
    fileOpener.paste(find("textarea#pasted", root).value);
  };
  addEventListener("hashchange", load);
  load();
  // A file that was opened elsewhere has no paste box, so how it was read goes above the board.
  write(find("#reading", root), takeWarning());
}
