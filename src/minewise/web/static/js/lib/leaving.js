/** A page that is still here after this long has had its loading stopped. */
const PATIENCE_MS = 30_000;

/**
 * Goes to another page. On a slow link this one stays in view meanwhile, so a form awaits this to stay busy, and
 * not be sent twice.
 * @param {string} address
 * @param {"assign" | "replace"} [how] Whether Back returns here, or skips this page.
 * @returns {Promise<unknown>} Settles only if the player is here again, or still.
 */
export function leaveFor(address, how = "assign") {
  location[how](address);
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS);
    addEventListener("pageshow", ({ persisted }) => persisted && resolve(undefined));
  });
}
