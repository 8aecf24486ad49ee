/** The analysis board's glue. The address always holds the position, so it can be shared and reloaded. */
/** @import {Analysis} from "../coach/notes.js" */
import { Advice } from "../coach/advice.js";
import { explain, openFile } from "../coach/files.js";
import { asItLies, noteAt, oddsNotes } from "../coach/notes.js";
import { Slate } from "../coach/slate.js";
import { copy, counted, find, write } from "../lib/dom.js";
import { link } from "./hub.js";

const form = /** @type {HTMLFormElement} */ (find("#sizes"));
const slate = new Slate(find(".slate"), { largest: 56, height: () => Math.max(300, innerHeight - 250) });
const advice = new Advice(find(".advice"), () => slate.facing, draw);
/** @type {{cells: string[], width: number, analysis: Partial<Analysis>, version: number, asking: boolean}} */
const state = { cells: Array(81).fill("H"), width: 9, analysis: {}, version: 0, asking: false };

function draw() {
  const { cells, width, analysis } = state;
  const fault = noteAt(analysis.fault_square ? [analysis.fault_square] : [], width, {
    name: "fault",
    words: "at fault",
  });
  slate.show(cells, width, [...oddsNotes(analysis.odds ?? [], cells, advice.notes()), ...fault]);
}

function edited() {
  state.version++;
  draw();
  if (!state.asking) refresh();
}

/** One request at a time, always ending on the latest edit. */
async function refresh() {
  const { version } = state;
  const position = { rows: slate.rows, mines: form.mines.valueAsNumber };
  state.asking = true;
  const answers = [link.call("POST", "analysis", position), link.call("POST", "links/position", position)];
  const [analysis, shared] = await Promise.all(answers).catch((error) => [{ fault: explain(error) }]);
  state.asking = false;
  if (version !== state.version) return void refresh();
  if (shared) history.replaceState(null, "", shared.path);
  state.analysis = analysis;
  advice.show(analysis.hint ?? null);
  /** @type {(number | null)[]} */
  const odds = analysis.odds?.flat() ?? [];
  const [safe, mines] = [0, 1].map((certain) => odds.filter((chance) => chance === certain).length);
  const summary = `${counted(safe, "safe square")} and ${counted(mines, "certain mine")}.`;
  write(find("#summary"), analysis.fault ? asItLies(analysis.fault, slate.facing) : summary);
  find("#summary").classList.toggle("fault", !!analysis.fault);
}

/**
 * @param {number} square
 * @param {string} [symbol]
 */
function paint(square, symbol = /** @type {HTMLInputElement} */ (find("[name=brush]:checked")).value) {
  if (square < 0 || state.cells[square] === symbol) return;
  state.cells[square] = symbol;
  edited();
}

function resize() {
  form.mines.max = form.width.value * form.height.value;
  const fault = [form.width, form.height, form.mines].find((field) => !field.validity.valid);
  write(
    find("#range"),
    fault ? `${fault.labels[0].textContent} must be a whole number from ${fault.min} to ${fault.max}.` : "",
  );
  if (fault) return;
  const { rows } = slate;
  const width = form.width.valueAsNumber;
  state.cells = Array.from(
    { length: width * form.height.value },
    (_, square) => rows[Math.floor(square / width)]?.[square % width] ?? "H",
  );
  Object.assign(state, { width, analysis: {} });
  advice.show(null);
  edited();
}

async function load() {
  try {
    if (location.hash) {
      const { rows, mines } = await link.call(
        "GET",
        `links/position?code=${encodeURIComponent(location.hash.slice(1))}`,
      );
      Object.assign(state, { cells: [...rows.join("")], width: rows[0].length, analysis: {} });
      [form.width.value, form.height.value, form.mines.value] = [state.width, rows.length, mines];
      advice.show(null);
    }
    edited();
  } catch (error) {
    draw();
    write(find("#trouble"), explain(error));
  }
}

slate.onTurn = edited;
slate.onPress = (square, other) =>
  paint(square, other ? (state.cells[square] === "F" ? "H" : "F") : undefined);
slate.element.addEventListener("pointerdown", (event) => {
  if (event.pointerType === "mouse" && !event.button) paint(slate.squareOf(event.target));
});
slate.element.addEventListener("pointerover", (event) => {
  if (event.pointerType === "mouse" && event.buttons === 1) paint(slate.squareOf(event.target));
});
slate.element.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey) return;
  if (/^[0-8]$/.test(key)) paint(slate.cursor, key);
  else if (/^(h|Backspace|Delete)$/i.test(key)) paint(slate.cursor, "H");
});
// Not on input: typing 30 passes through 3, which would cut the board down.
form.addEventListener("change", resize);
form.addEventListener("submit", (event) => event.preventDefault());
find("#clear").onclick = () => {
  state.cells.fill("H");
  edited();
};
find("#share").onclick = () => copy(find("#share"), location.href);
find("#read").onclick = () => {
  const text = /** @type {HTMLTextAreaElement} */ (find("#pasted")).value;
  openFile(link, new Blob([text]), (trouble) => write(find("#trouble"), trouble));
};
addEventListener("hashchange", load);
load();
