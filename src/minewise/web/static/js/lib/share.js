import { copy } from "./dom.js";

/**
 * Offers a text and its link to the system's share sheet, or copies them where there is none.
 * @param {HTMLElement} button
 * @param {string | null | undefined} words
 * @param {string} link
 */
export async function share(button, words, link) {
  // As one text, since some apps take only one of a text and a link.
  const text = `${words}\n${link}`;
  try {
    await navigator.share({ text });
  } catch (error) {
    // The player closed the sheet, or pressed again while it was open.
    const isDeclined = ["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name);
    if (!isDeclined) await copy(button, text);
  }
}
