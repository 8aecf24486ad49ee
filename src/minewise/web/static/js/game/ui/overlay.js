/** @import {CurrentGame} from "../current-game.js" */
import { find, findAll, write } from "../../lib/dom.js";
import { laneIn } from "../state.js";

/**
 * Shows what lies over the board, if anything: a pause, a choice, another tab, a slow deal or a refusal.
 * @param {HTMLElement} root
 * @param {CurrentGame} game
 * @returns {boolean} Whether the board is hidden.
 */
export function drawOverlay(root, game) {
  const { session, blocker } = game.state;
  const overlays = /** @type {HTMLElement[]} */ ([
    ...(find("#scroller", root).parentElement?.children ?? []),
  ]).filter(({ dataset }) => dataset.cover);
  const named = (/** @type {string | undefined} */ name) =>
    overlays.find(({ dataset }) => dataset.cover === name);
  const wanted = named(reasonToHide(game.state)) ?? (blocker && named("refused"));
  for (const part of wanted ? findAll("[data-if-refused]", wanted) : [])
    part.hidden = !game.outbox.refusals.has(laneIn(game.state));
  for (const overlay of overlays) {
    if (overlay.hidden === (overlay !== wanted)) continue;
    overlay.hidden = overlay !== wanted;
    if (overlay.hidden) continue;
    for (const message of findAll(".message", overlay)) write(message, blocker?.message ?? "");
    for (const grade of findAll(".grade", overlay)) write(grade, session.view.grade ?? "");
    if (!document.querySelector(":modal")) findAll("button, a", overlay)[0]?.focus({ preventScroll: true });
  }
  const { dealing } = session.view;
  if (dealing) Object.assign(find("#dealing", root), { value: dealing.round, max: dealing.rounds });
  find("#scroller", root).classList.toggle("concealed", !!wanted);
  return !!wanted;
}

/** @param {CurrentGame["state"]} state */
function reasonToHide({ phase, link, blocker, session }) {
  if (phase === "opening" && link !== "up") return "opening";
  if (blocker) return blocker.code;
  // A server that answers at once must cause no flash of a cover, which would also take the focus.
  if (phase === "opening") return session.board.paused ? "paused" : undefined;
  if (phase === "playing" && session.board.awaited.length && link !== "up") return "no_ruling";
  if (phase !== "dealing") return phase;
  if (link === "away") return "no_server";
  if (link === "slow" || session.view.dealing?.round) return "dealing";
}
