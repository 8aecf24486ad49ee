/** @import {Study} from "./study.js" */
import { copy, find, flash, make } from "../lib/dom.js";
import { drawPoster } from "./poster.js";

/** How long a browser is given to save a picture before the page lets go of it. */
const SAVING_MS = 10_000;

/**
 * Connects the buttons that copy the answer for whoever asked: as a link, or as the picture with its proof.
 * @param {HTMLElement} element A button is disabled while what it copies is behind the position.
 * @param {Study} study
 */
export function connectPassingOn(element, study) {
  const [link, button] = [find("#share", element), find("#copy-picture", element)];
  link.onclick = () => link.ariaDisabled !== "true" && copy(link, location.href);
  button.onclick = async () => {
    const { picture, draft, answer } = study;
    if (!picture || button.ariaDisabled === "true") return;
    /** @type {Promise<Blob>} */
    const png = new Promise((resolve) => {
      drawPoster(picture, draft, answer.analysis).toBlob((blob) => resolve(blob ?? new Blob()));
    });
    try {
      // Safari allows it only during the press, so the item is made before the picture is ready.
      await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
      flash(button, "Copied");
    } catch {
      const href = URL.createObjectURL(await png);
      make("a", { href, download: "minewise-answer.png" }).click();
      setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
      flash(button, "Saved");
    }
  };
}
