/** @import {Battle, Effect} from "#api" */
/** @import {Note} from "../draw/grid.js" */
/** @import {GameUi} from "../game/ui/game-ui.js" */
/** @import {BattleBoard} from "./battle-board.js" */
import { find, write } from "../lib/dom.js";
import { counted, wholePercent } from "../lib/numbers.js";
import { isOpen } from "../lib/symbols.js";
import { announce } from "./announce.js";
import { float, showHit, showStrike } from "./battle-motion.js";

/** @typedef {{effect: Effect, coming: boolean, text: string}} Attack One that is announced, or under way. */

const POLL_MS = 50;
/** Longer than this with the clock at its limit, and playing on would be free time. */
const STALL_MS = 300;
const URGENT_MS = 10000;
/** @type {Record<string, string>} The mood of the boss, by how the game ended. */
const ENDINGS = { won: "beaten", lost: "victorious" };
/** @type {Record<string, import("../draw/sound.js").Tone[]>} */
const SOUNDS = {
  warning: [0, 0.18].map((start) => [330, start, 0.14, 0.1, 392]),
  hide: [[0, 0, 1, 0.12]],
  lock: [2093, 2637, 3136, 2349].map((pitch, step) => [pitch, step * 0.05, 0.25, 0.04]),
  raid: [0, 0.12].map((start) => [1400, start, 0.1, 0.07, 700]),
  cover: [0, 0.15, 0.3].map((start) => [0, start, 0.25, 0.3]),
  strike: [
    [0, 0, 0.3, 0.35],
    [196, 0, 0.6, 0.2, 185],
  ],
};

/**
 * Shows a fight, and tells the server when a time that it asked about has come.
 * @param {GameUi} ui
 */
export function connectBattle(ui) {
  const { root, game, liveBoard, listeners } = ui;
  let atLimitSince = 0;
  /** @type {{id: string, health: number, deadline: number, attack?: Attack}} */
  let last = { id: "", health: 0, deadline: 0 };

  /** @type {number | undefined} The square of the latest move, which is where damage comes from. */
  let played;

  const boardNow = () => /** @type {BattleBoard} */ (game.session.board);

  function draw() {
    const [board, { clock, session }] = [boardNow(), game];
    const { battle } = board;
    const attack = attackAt(battle, clock);
    drawStatus(root, board, clock);
    drawAttack(root, board, clock, attack, session.view.scene?.tip);
    const before = last;
    // Until a fight is dealt, its figures are a blank's, and a change from them is nothing won or lost.
    last = {
      id: board.layout ? session.view.id : "",
      health: battle.health,
      deadline: board.deadline,
      attack,
    };
    if (!last.id || before.id !== last.id) return;
    if (last.health < before.health)
      showHit(root, liveBoard.grid.elements[played ?? liveBoard.cursor], before.health - last.health);
    showSeconds(root, Math.round((last.deadline - before.deadline) / 1000));
    announceAttack(ui, before.attack, attack);
  }

  function poll() {
    const [board, { clock, session }] = [boardNow(), game];
    if (!session.running || clock < board.limit) atLimitSince = performance.now();
    if (!session.running) return;
    const times = [
      board.battle.plan_ms,
      board.deadline,
      ...board.effects.flatMap((effect) => [effect.from_ms, effect.until_ms]),
    ];
    if (times.some((time) => board.clock < time && time <= clock)) game.move("tick");
    if (game.state.phase === "playing" && performance.now() - atLimitSince > STALL_MS)
      game.tell({ type: "stall" });
    draw();
  }

  Object.assign(ui.soundPlayer.sounds, SOUNDS);
  find("[role=timer]", root).ariaLabel = "Seconds left";
  liveBoard.noteSources.push(() => attackNotes(boardNow(), game.clock));
  liveBoard.statusSources.unshift(() => `The boss has ${find("#health", root).ariaValueNow}% health.`);
  listeners.push((move) => {
    if (move?.kind === "open" || move?.kind === "chord") played = move.square;
    draw();
  });
  setInterval(poll, POLL_MS);
}

/**
 * A warning matters more than what an earlier attack left behind.
 * @param {Battle} battle
 * @param {number} clock
 * @returns {Attack | undefined}
 */
function attackAt({ effects }, clock) {
  const live = effects.filter((effect) => effect.announce_ms <= clock && clock < effect.until_ms);
  const effect = live.find((other) => clock < other.from_ms) ?? live.at(-1);
  if (!effect) return;
  const coming = clock < effect.from_ms;
  return { effect, coming, text: coming ? effect.warning : effect.aftermath };
}

/** @type {(board: BattleBoard, clock: number) => [number, Note][]} */
function attackNotes(board, clock) {
  /** @type {(squares: number[], note: Note) => [number, Note][]} */
  const note = (squares, what) => squares.map((square) => [square, what]);
  const coming = board.effects.filter(
    (effect) => effect.announce_ms <= clock && board.clock < effect.from_ms,
  );
  const targeted = board.squares(coming.flatMap((effect) => effect.squares));
  const fogged = board.under("hide").filter((square) => isOpen(board.cells[square]));
  return [
    ...note(targeted, { name: "target", words: "targeted" }),
    ...note(fogged, { name: "fog", words: "hidden by fog", text: "", conceals: true }),
    ...note(board.under("lock"), { name: "ice", words: "frozen" }),
  ];
}

/** @type {(root: HTMLElement, board: BattleBoard, clock: number) => void} */
function drawStatus(root, board, clock) {
  const { battle } = board;
  const [health, timer] = [find("#health", root), find("[role=timer]", root)];
  health.ariaValueNow = `${wholePercent(battle.health / battle.full_health)}`;
  health.style.setProperty("--left", `${health.ariaValueNow}%`);
  find("#panel", root).classList.toggle("fierce", battle.fierce);
  const inCombo = battle.combo > 1 && clock <= battle.combo_until_ms && board.status === "playing";
  const combo = inCombo ? `Combo ${battle.combo}` : "";
  write(find("#combo", root), combo);
  const urgent = board.deadline - clock <= URGENT_MS && board.status === "playing";
  if (urgent && !timer.classList.contains("urgent")) announce(root, "Time is short.");
  timer.classList.toggle("urgent", urgent);
}

/** @type {(root: HTMLElement, board: BattleBoard, clock: number, attack?: Attack, tip?: string) => void} */
function drawAttack(root, board, clock, attack, tip = "") {
  const wait = attack?.coming ? `\u00a0${Math.ceil((attack.effect.from_ms - clock) / 1000)}…` : "";
  write(find("#tip", root), attack?.text ? attack.text + wait : tip);
  const mood = attack && (attack.coming ? "charging" : "attacking");
  find("#panel", root).dataset.mood = ENDINGS[board.status] ?? mood ?? "";
}

/**
 * @param {HTMLElement} root
 * @param {number} seconds Won, or below zero if lost.
 */
function showSeconds(root, seconds) {
  if (seconds > 0) float(find("[role=timer]", root), "gain", `+${seconds}`);
  if (seconds < 0) {
    float(find("[role=timer]", root), "loss", `−${-seconds}`);
    announce(root, `${counted(-seconds, "second")} lost.`);
  }
}

/**
 * Marks, speaks and sounds an attack as it is announced, lands or is stopped.
 * @param {GameUi} ui
 * @param {Attack} [before]
 * @param {Attack} [attack]
 */
function announceAttack({ root, game, liveBoard, sound }, before, attack) {
  if (before?.effect.from_ms === attack?.effect.from_ms && before?.coming === attack?.coming) return;
  const { board } = game.session;
  liveBoard.annotate();
  if (before?.coming && !attack && board.status === "playing") {
    announce(root, "The attack is stopped.");
    sound("life");
  }
  if (attack && !attack.coming) showStrike(root);
  if (!attack?.text) return;
  const { effect, coming, text } = attack;
  const ends = board
    .squares(coming ? effect.squares : [])
    .filter((_, index, all) => !index || index === all.length - 1);
  announce(root, `${text} ${ends.map((square) => liveBoard.rotation.name(square)).join(" to ")}`);
  sound(coming ? "warning" : effect.kind === "unflag" ? "raid" : effect.kind);
}
