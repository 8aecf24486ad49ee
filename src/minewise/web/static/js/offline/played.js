/** Notes in the store what is played here, so that later pages can show it, and go on, with no server. */
/** @import {GameView} from "#api" */
/** @import {HistoryEntry} from "../game/types.js" */
/** @import {Session} from "../game/session.js" */
/** @import {GameUi} from "../game/ui/game-ui.js" */
/** @import {Setup} from "../lib/types.js" */
/** @import {Store} from "../store/store.js" */
import { find } from "../lib/dom.js";
import { clamp, dayOf } from "../lib/numbers.js";
import { HOLE, isOpen, rowsOf } from "../lib/symbols.js";

/** Moves since then are in the outbox, or on the server. */
const KEEP_EVERY_MS = 300;

/**
 * @param {Store} store
 * @param {string} slot
 */
export const outlookOf = ({ data }, slot) => data.games.find((game) => game.slot === slot)?.outlook;

/**
 * Nothing in a mode that carries no lives from game to game.
 * @param {Store} store
 * @param {Setup} setup
 */
export function livesIn({ client, data }, { mode }) {
  const lives = data.games.find(({ setup }) => setup.mode === mode)?.outlook.lives;
  return lives && { ...lives, now: client.readLocal(`lives:${mode}`) ?? lives.now };
}

/**
 * @param {Store} store
 * @param {string} slot
 * @param {HistoryEntry} last
 * @returns {GameView | null}
 */
export function readGame(store, slot, last) {
  const { view, spare_lives = 0 } = store.gameIn(slot) ?? {};
  if (!view?.clicks && !view?.retry_of) return null;
  if (view.status !== "playing") return last.over && last.id === view.id ? view : null;
  const carried = livesIn(store, view.setup);
  return carried ? { ...view, lives: carried.now + spare_lives } : view;
}

/**
 * @param {GameUi} ui
 * @param {Store} store
 * @param {string} slot
 */
export function keepGame({ root, game, listeners }, store, slot) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let keptLast = 0;

  function keep() {
    clearTimeout(timer);
    timer = undefined;
    const { session } = game;
    const { board, view } = session;
    if (!game.isHeld) return;
    keptLast = session.serial;
    // An untouched game is noted only where it hides the one that it has replaced.
    if (!board.clicks && !view.retry_of && (session.isTentative || !store.gameIn(slot))) return;
    const squares = board.cells.filter((symbol) => symbol !== HOLE).length;
    const summary = {
      id: view.id,
      slot,
      path: location.pathname + location.search,
      title: find("h1", root).firstChild?.textContent?.trim(),
      // It may have been asked for with another grade.
      ...store.waiting.find(({ id }) => id === view.id),
      cleared: board.cells.filter(isOpen).length / (squares - board.mines),
    };
    const carried = livesIn(store, view.setup);
    const spare_lives = carried ? board.lives - carried.now : 0;
    store.write(`game:${slot}`, { view: viewOf(session, game.clock), summary, spare_lives, at: Date.now() });
  }

  listeners.push((move) => {
    const { session } = game;
    if (move?.kind === "open" || move?.kind === "chord") noteProgress(session, store, slot);
    // The page may be going, and a finished or restarted game must not come back.
    const isUrgent =
      move?.kind === "pause" || session.board.status !== "playing" || session.serial !== keptLast;
    if (isUrgent) keep();
    else timer ??= setTimeout(keep, KEEP_EVERY_MS);
  });
  // The server sends no finished game, and the store takes nothing before its first word.
  store.onChange = () => game.session.board.clicks && keep();
}

/**
 * What the server will answer once it has the session's moves, as far as the page can tell.
 * @param {Session} session
 * @param {number} clock
 * @returns {GameView}
 */
function viewOf(session, clock) {
  const { view, board, moves, end, isTentative, suggested } = session;
  // What a tentative game has not sent is lost with the page.
  if (isTentative) return { ...view, clock_ms: clock };
  // The moves from the first that waits for the server are replayed from the outbox.
  if (board.awaited.length) {
    const replayed = new session.Rules(view);
    const count = moves.findIndex((move) => {
      replayed.apply(move);
      return replayed.awaited.length;
    });
    return count
      ? viewOf(session.showing(view, session.first, moves.slice(0, count)), moves[count].clock_ms)
      : view;
  }
  return {
    ...view,
    rows: rowsOf(board.cells.join(""), board.width),
    layout: board.layout ? rowsOf(board.layout, board.width) : null,
    ...(suggested && { layout: null, start: null, grade: null }),
    lives: view.lives === null ? null : board.lives,
    status: board.status,
    ended_by: board.endedBy,
    paused: board.paused,
    clicks: board.clicks,
    clock_ms: clock,
    move_count: end,
    auto_flagged: view.auto_flagged || moves.some(({ kind }) => kind === "auto_flag"),
  };
}

/**
 * Notes what the next games depend on: a win, the attempt, and the lives that are carried on.
 * @param {Session} session
 * @param {Store} store
 * @param {string} slot
 */
function noteProgress({ board, view, beganOn }, store, slot) {
  if (board.status === "won") store.write("cleared", { [slot]: beganOn ?? dayOf(), ...store.cleared });
  const attempt = Number(view.scene?.meters.find(({ icon }) => icon === "again")?.value);
  if (attempt && board.layout) store.write(`attempts:${slot}`, attempt);
  const lives = livesIn(store, view.setup);
  if (!lives || !board.layout) return;
  // A lost life is gone at once, but one that is found counts only after a win.
  const kept = clamp(board.lives, 1, board.status === "won" ? lives.most : lives.now);
  store.write(`lives:${view.setup.mode}`, board.status === "lost" ? lives.after_a_loss : kept);
}
