/** The card that tells of moves which the server has refused, and which this device still holds. */
/** @import {Outbox} from "../sync/outbox.js" */
import { assetAt, loadSheet, make } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { laneOf } from "../sync/parcels.js";

/** The refusals that a copy of the game gets round. */
const PLAYED_ELSEWHERE = ["taken_over", "conflict"];

/** @type {(root: HTMLElement, outbox: Outbox) => void} */
export function showUnsaved(root, outbox) {
  const refused = [...outbox.refusals].filter(([lane]) => !outbox.isShown(lane));
  const [old, lanes] = [root.querySelector("#unsaved-moves"), refused.map(([lane]) => lane)];
  if (old?.getAttribute("data-lanes") === `${lanes}`) return;
  old?.remove();
  if (!refused.length) return;

  const games = counted(lanes.length, "game");
  /** @type {(label: string, act: (lane: string) => void, question?: string) => HTMLElement} */
  function button(label, act, question) {
    function onclick() {
      if (question && !confirm(question)) return;
      lanes.forEach(act);
      card.remove();
    }
    return make("button", { className: "button", onclick }, label);
  }
  const [[first, { code, message }]] = refused;
  const isOwnGame = outbox.list("outbox:").some((parcel) => laneOf(parcel) === first);
  const again = isOwnGame && PLAYED_ELSEWHERE.includes(code) ? "Keep both" : "Try again";
  const reason = isOwnGame && code === "not_found" ? "The game has been deleted." : message;
  const card = make(
    "section",
    { id: "unsaved-moves", className: "card", ariaLabel: "Not saved" },
    make("p", { role: "alert" }, make("b", {}, `Moves of ${games} are kept here, unsaved. `), reason),
    button(again, (lane) => outbox.resend(lane)),
    button("Discard", (lane) => outbox.discard(lane), `Discard the unsaved moves of ${games}?`),
  );
  card.dataset.lanes = `${lanes}`;
  loadSheet(assetAt("css/player/unsaved.css"));
  (root.querySelector("#dock #jobs") ?? root).prepend(card);
}
