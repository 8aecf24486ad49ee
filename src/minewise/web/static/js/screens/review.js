/** The review of a stored game, of someone else's `replay`, or of one that this tab has opened. */
/** @import {GameFigures} from "#api" */
/** @import {Screen} from "./types.js" */
import { showReview } from "../coach/review.js";
import { connectSharing } from "../coach/share-card.js";
import { requestWithCard } from "../coach/slow-request.js";
import { find, findAll, make, write } from "../lib/dom.js";
import { drawFigures } from "../speed/figures.js";
import { REPLAY_KEY } from "../sync/files.js";

const REVIEW_TIMEOUT_MS = 300_000;

/** An imported replay, which only this tab has. Storage may be refused. */
function readStoredReplay() {
  try {
    return JSON.parse(sessionStorage[REPLAY_KEY]);
  } catch {
    return null;
  }
}

/** @type {Screen<{game: string | null, replay?: string, share?: string | null}>} */
export default function reviewScreen(root, { boot, client, outbox, settings }) {
  const reviewRequest = requestWithCard(root, "Going through the game…", {
    host: find("#waiting-for-review", root),
    timeoutMs: REVIEW_TIMEOUT_MS,
  });
  const fileRequest = requestWithCard(root, "Writing the file…");

  /** @param {MouseEvent} event A click on a link to one of the game's files. */
  async function save(event) {
    event.preventDefault();
    const { extension } = /** @type {HTMLElement} */ (event.currentTarget).dataset;
    const { answer, failure } = await fileRequest.run(async (options) =>
      (await client.fetch("GET", `games/${boot.game}/file.${extension}`, undefined, options)).blob(),
    );
    write(find(".failure", root), failure ?? "");
    const download = `minewise-${boot.game?.slice(0, 8)}.${extension}`;
    if (answer) make("a", { href: URL.createObjectURL(answer), download }).click();
  }

  /** @type {(figures: GameFigures | null, isImported: boolean) => void} */
  function showFigures(figures, isImported) {
    Object.assign(find("#figures", root), { hidden: !figures, open: settings.values.whole_result });
    find(".figures", root).replaceChildren(...(figures ? drawFigures(figures, isImported) : []));
  }

  async function load() {
    write(find("#trouble", root), "");
    find("#no-review", root).hidden = true;
    const { answer, failure } = await reviewRequest.run((options) =>
      client.call("GET", boot.replay ?? `games/${boot.game}/review`, undefined, options),
    );
    if (answer) {
      showReview(root, outbox, settings.values, answer);
      for (const card of findAll("#sharing", root))
        connectSharing(card, client, boot.share ?? `games/${boot.game}/share`);
      if (!boot.game) return;
      // The review stands without them.
      const figures = await client.call("GET", `games/${boot.game}/figures`).catch(() => null);
      return showFigures(figures, answer.is_imported);
    }
    write(find("#trouble", root), failure ?? "The review was cancelled.");
    find("#no-review", root).hidden = false;
  }

  for (const file of findAll("#export a", root)) file.onclick = save;
  find("#reload", root).onclick = load;
  const stored = boot.game ? null : readStoredReplay();
  if (boot.game || boot.replay) load();
  else if (stored) {
    showReview(root, outbox, settings.values, stored);
    showFigures(stored.figures, true);
  } else location.replace("/analysis");
}
