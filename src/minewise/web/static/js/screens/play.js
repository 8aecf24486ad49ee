/** The game screen's glue. Modes and the coach add to what it exports. */
/** @import {Boot, GameView, MoveKind} from "../lib/types.js" */
import { Hud } from "../draw/hud.js";
import { Speaker } from "../draw/sound.js";
import { Stage } from "../draw/stage.js";
import { EXPLODED, FLAG, isOpen } from "../game/predict.js";
import { Table } from "../game/table.js";
import { Controls } from "../input/controls.js";
import { listenToKeys } from "../input/keyboard.js";
import { listenToPointers } from "../input/pointers.js";
import { copy, find, readBoot, write } from "../lib/dom.js";
import { Link, Setback } from "../sync/link.js";
import { Preferences } from "../sync/preferences.js";
import { drawCover } from "./cover.js";
import { Notice } from "./notice.js";
import { ResultDialog } from "./result.js";
import { connectSettings } from "./settings.js";

/** @type {Boot & {blank: GameView, waiting: boolean}} */
const boot = readBoot();
const link = new Link(boot);
const preferences = new Preferences(link, boot.settings);
export const table = new Table(link, boot.blank);
export const stage = new Stage(table.session, preferences.values);
export const controls = new Controls(table, stage, preferences.values);
const hud = new Hud();
const result = new ResultDialog();
export const notice = new Notice();
const speaker = new Speaker();
let lastStatus = "playing";
let behind = false;
let setback = "";

/** @type {(() => void)[]} Called whenever the game changes. */
export const watchers = [];

/** @param {string} name */
export const sound = (name) => preferences.values.sound && speaker.play(name);

/** @param {{kind: MoveKind, square?: number}} [move] */
function draw(move) {
  const { session } = table;
  const { board, view } = session;
  const wasAway = stage.covered || result.element.open;
  stage.covered = drawCover(table);
  const changed = stage.draw(session, move);
  hud.draw(session);
  result.draw(session, stage.grid.elements[stage.cursor]);
  const over = board.status !== "playing";
  find("#pause").hidden = over;
  find("#pause").ariaPressed = `${board.paused}`;
  find("#show-result").hidden = !over;
  write(
    find("#detail"),
    [view.grade, view.retry_of && "practice", view.assisted && "assisted"].filter(Boolean).join(" · "),
  );
  stage.grid.element.ariaBusy = `${!session.active}`;
  if (wasAway && stage.keyboard && !stage.covered && !over) stage.focusCursor();
  if (over && board.status !== lastStatus) sound(board.status === "won" ? "win" : "blast");
  else if (changed.length) sound(soundOf(changed, move?.kind));
  lastStatus = board.status;
  drawUnsaved();
  if (session.playable && history.state) history.replaceState(false, "");
  for (const watcher of watchers) watcher();
}

function drawUnsaved() {
  const text = table.session.board.awaited.length ? "Waiting for the server" : "Not saved yet";
  write(find("#unsaved"), behind ? text : "");
}

/**
 * @param {number[]} changed
 * @param {MoveKind} [kind]
 */
function soundOf(changed, kind) {
  const { cells } = table.session.board;
  if (changed.some((square) => cells[square] === EXPLODED)) return "blast";
  if (!isOpen(cells[changed[0]])) return cells[changed[0]] === FLAG ? "flag" : "unflag";
  return changed.length > 8 ? "flood" : kind === "chord" ? "chord" : "open";
}

/** The coach's code is fetched when it is first wanted. */
const coach = () => import("../coach/helper.js").catch(() => notice.show("The server cannot be reached."));

function togglePause() {
  const { session } = table;
  session.move(session.board.paused ? "resume" : "pause");
  // Only a pause that the player chose outlasts a reload.
  history.replaceState(session.board.paused, "");
}

function restart() {
  if (result.guarded) return;
  if (table.session.active) stage.say("New game.");
  table.restart();
}

function seeBoard() {
  if (result.guarded) return;
  result.element.close();
  if (stage.keyboard) stage.focusCursor();
}

/** @type {Record<string, (button: HTMLElement) => void>} */
export const buttons = {
  restart: () => {
    result.element.close();
    restart();
  },
  hint: () => coach().then((helper) => helper?.hint()),
  odds: () => coach().then((helper) => helper?.toggleOdds()),
  review: () => table.outbox.send().then(() => location.assign(`/review/${table.session.view.id}`)),
  challenge: (button) => copy(button, location.origin + table.session.view.challenge),
  retry: () => table.retry(),
  go: (button) => location.assign(button.dataset.to ?? "/"),
  undo: () => notice.undo(),
  pause: togglePause,
  "see-board": seeBoard,
  "show-result": () => result.show(),
  "take-back": () => table.reload().then(() => table.session.move("resume")),
  "cancel-deal": () => table.cancelDeal(),
  "flag-mode": (button) => {
    controls.flagMode = !controls.flagMode;
    button.ariaPressed = `${controls.flagMode}`;
  },
  zoom: (button) => stage.viewport.zoom(Number(button.dataset.by)),
  step: (button) => {
    stage.step(JSON.parse(`[${button.dataset.by}]`));
    stage.say(find("#selection").textContent);
  },
  open: () => (stage.selected ? controls.open(stage.cursor) : stage.step([0, 0])),
  flag: () => (stage.selected ? controls.flag(stage.cursor) : stage.step([0, 0])),
};
addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("[data-do]");
  if (button instanceof HTMLElement) buttons[button.dataset.do ?? ""](button);
});

function leave() {
  if (table.session.board.clicks) table.session.move("pause");
  table.outbox.sendNow();
  link.keep("view", { id: table.session.view.id, cursor: stage.cursor, place: stage.viewport.place });
}
addEventListener("pagehide", leave);
document.addEventListener("visibilitychange", () => document.hidden && leave());
addEventListener("resize", () => stage.arrange());

listenToPointers(controls, stage);
listenToKeys(controls, stage, {
  restart,
  undo: () => notice.undo(),
  escape() {
    const inUse = document.querySelector(
      "#sonar[aria-pressed=true], #advice:not([hidden]) button:last-child",
    );
    if (inUse instanceof HTMLElement) inUse.click();
    else if (result.element.open) seeBoard();
    else togglePause();
  },
});
connectSettings(preferences);
find("#open-settings").addEventListener("click", () => table.session.running && table.session.move("pause"));
preferences.onChange = () => stage.arrange();
table.onChange = draw;
table.onNotice = (text, undo) => {
  notice.show(text, undo);
  stage.say(undo ? "Press U to undo." : text);
};
table.outbox.onBehind = (value, failure) => {
  // Each cause is told once an outage, and the mark by the board stays for as long as it lasts.
  if (failure instanceof Setback && failure.message !== setback) {
    setback = failure.message;
    notice.show(setback);
  } else if (!value) setback = "";
  behind = value;
  drawUnsaved();
};

await table.sitDown(boot.waiting);
const left = link.recall("view");
if (left?.id === table.session.view.id) {
  stage.moveCursor(left.cursor, false);
  stage.viewport.place = left.place;
}
if (document.hidden) leave();
else if (!history.state) table.session.move("resume");
