/** @import {Link} from "../sync/link.js" */
import { Refusal, Setback } from "../sync/link.js";

export const STASH = "minewise:replay";
const MOST_MEGABYTES = 16;

/** @param {number} megabytes */
export const tooLarge = (megabytes) => `The file is larger than ${megabytes} MB, which is the limit.`;

/** @param {unknown} error */
export const explain = (error) =>
  error instanceof Refusal || error instanceof Setback ? error.message : "The server cannot be reached.";

/**
 * Goes to wherever a file leads: a game, the analysis board or a review.
 * @param {Link} link
 * @param {Blob & {name?: string}} file
 * @param {(text: string) => void} tell
 */
export async function openFile(link, file, tell) {
  // The server would stop reading, which a browser reports as a broken connection.
  if (file.size > MOST_MEGABYTES << 20) return tell(tooLarge(MOST_MEGABYTES));
  try {
    const opened = await link.call("POST", `files?name=${encodeURIComponent(file.name ?? "")}`, file);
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
