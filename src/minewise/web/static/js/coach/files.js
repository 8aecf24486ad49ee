/** @import {Link} from "../sync/link.js" */
import { Refusal } from "../sync/link.js";

export const STASH = "minewise:replay";

/** @param {unknown} error */
export const explain = (error) =>
  error instanceof Refusal ? error.message : "The server cannot be reached.";

/**
 * Goes to wherever a file leads: a game, the analysis board or a review.
 * @param {Link} link
 * @param {Blob & {name?: string}} file
 * @param {(text: string) => void} tell
 */
export async function openFile(link, file, tell) {
  // The server reads no further than its limit, and a browser reports the rest as a broken connection.
  const start = file.slice(0, 2 ** 24 + 1);
  try {
    const opened = await link.call("POST", `files?name=${encodeURIComponent(file.name ?? "")}`, start);
    // The server keeps nothing of an import, so the replay travels to its page in this tab's storage.
    if (opened.film) sessionStorage.setItem(STASH, JSON.stringify(opened));
    location.assign(opened.path ?? "/review");
    tell("");
  } catch (error) {
    const unstored =
      error instanceof DOMException && ["QuotaExceededError", "SecurityError"].includes(error.name);
    const cause = unstored
      ? "The browser will not hold this replay. The command `minewise review` reads it."
      : explain(error);
    tell(file.name ? `${file.name}: ${cause}` : cause);
  }
}
