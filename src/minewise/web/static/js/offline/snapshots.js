/** Keeps the game on the screen as the player sees it, so that a later page can go on with no server. */
/** @import {GameView} from "#api" */
/** @import {HistoryEntry} from "../game/types.js" */
/** @import {Session} from "../game/session.js" */
/** @import {GameUi} from "../game/ui/game-ui.js" */
/** @import {Kept} from "./kept.js" */
import { find } from "../lib/dom.js";
import { clamp, dayOf } from "../lib/numbers.js";
import { HOLE, isOpen } from "../lib/symbols.js";

/** Moves since then are in the outbox, or on the server. */
const KEEP_EVERY_MS = 300;

/**
 * @param {Kept} kept
 * @param {string} slot
 * @param {HistoryEntry} last
 * @returns {GameView | null}
 */
export function readGame(kept, slot, last) {
  const game = kept.gameIn(slot);
  if (!game) return null;
  const { view, spare_lives } = game;
  if (view.status !== "playing") return last.over && last.id === view.id ? view : null;
  const carried = kept.livesIn(view.setup);
  return carried === null ? view : { ...view, lives: carried + spare_lives };
}

/**
 * @param {GameUi} ui
 * @param {Kept} kept
 * @param {string} slot
 * @returns {() => void} Keeps it at once.
 */
export function keepGame({ root, game, listeners }, kept, slot) {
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
    if (!board.clicks && !view.retry_of) return kept.write(`game:${slot}`);
    const squares = board.cells.filter((symbol) => symbol !== HOLE).length;
    const before = kept.gameIn(slot)?.summary;
    const summary = {
      id: view.id,
      slot,
      path: location.pathname + location.search,
      title: find("h1", root).firstChild?.textContent?.trim(),
      // It may have been asked for with another grade.
      ...(before?.id === view.id && before),
      cleared: board.cells.filter(isOpen).length / (squares - board.mines),
    };
    const spare_lives = board.lives - (kept.livesIn(view.setup) ?? 0);
    kept.write(`game:${slot}`, { view: viewOf(session, game.clock), summary, spare_lives, at: Date.now() });
  }

  listeners.push((move) => {
    const { session } = game;
    if (game.blank.scene && (move?.kind === "open" || move?.kind === "chord"))
      noteProgress(session, kept, slot);
    // The page may be going, and a finished or restarted game must not come back.
    const isUrgent =
      move?.kind === "pause" || session.board.status !== "playing" || session.serial !== keptLast;
    if (isUrgent) keep();
    else timer ??= setTimeout(keep, KEEP_EVERY_MS);
  });
  return keep;
}

/**
 * What the server will answer once it has the session's moves, as far as the page can tell.
 * @param {Session} session
 * @param {number} clock
 * @returns {GameView}
 */
function viewOf({ view, board, moves, end, isTentative, suggested }, clock) {
  // What a tentative game has not sent is lost with the page.
  if (isTentative) return { ...view, clock_ms: clock };
  // Opens that wait for a deal are replayed from the outbox.
  if (board.awaited.length) return view;
  const toRows = (/** @type {string} */ symbols) => symbols.match(new RegExp(`.{${board.width}}`, "g")) ?? [];
  return {
    ...view,
    rows: toRows(board.cells.join("")),
    layout: board.layout ? toRows(board.layout) : null,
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
 * Notes what the next games depend on: a win, and the lives that are carried on.
 * @param {Session} session
 * @param {Kept} kept
 * @param {string} slot
 */
function noteProgress({ board, view, beganOn }, kept, slot) {
  if (board.status === "won") kept.write("cleared", { [slot]: beganOn ?? dayOf(), ...kept.cleared });
  const carried = kept.livesIn(view.setup);
  const terms =
    carried && kept.plan?.games.find(({ setup }) => setup.mode === view.setup.mode)?.outlook.lives;
  if (!terms) return;
  // A lost life is gone at once, but one that is found counts only after a win.
  const most = board.status === "won" ? terms.most : carried;
  kept.write(
    `lives:${view.setup.mode}`,
    board.status === "lost" ? terms.after_a_loss : clamp(board.lives, 1, most),
  );
}
