/** @import {Table} from "../game/table.js" */
import { find, findAll, write } from "../lib/dom.js";

/**
 * Shows what lies over the board, if anything: a pause, another tab, a slow deal or a refusal.
 * @param {Table} table
 * @returns {boolean} Whether the board is hidden.
 */
export function drawCover({ session, obstacle }) {
  const { board, view, active } = session;
  const code = obstacle && (["taken_over", "no_board"].includes(obstacle.code) ? obstacle.code : "refused");
  const wait = active && (session.stalled ? "stalled" : view.dealing?.round && "dealing");
  const kind = code ?? (board.paused && active && board.status === "playing" ? "paused" : wait);
  for (const cover of findAll("[data-cover]")) {
    const shown = cover.dataset.cover === kind;
    if (cover.hidden !== shown) continue;
    cover.hidden = !shown;
    if (!shown) continue;
    const message = cover.querySelector(".message");
    if (message) write(message, obstacle?.message ?? "");
    if (!document.querySelector(":modal")) findAll("button, a", cover)[0]?.focus({ preventScroll: true });
  }
  if (view.dealing) Object.assign(find("#dealing"), { value: view.dealing.round, max: view.dealing.rounds });
  find("#scroller").classList.toggle("concealed", !!kind);
  return !!kind;
}
