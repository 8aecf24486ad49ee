/** The ways to bring a position, which Analyse opens with. */
/** @import {FileOpener} from "../coach/file-opener.js" */
/** @import {Draft} from "./draft.js" */
import { areCells, onChosenFiles, onPastedFiles } from "../input/files.js";
import { find, findAll } from "../lib/dom.js";
import { blankDraft, parseSize } from "./draft.js";

/**
 * @typedef {object} Inbox
 * @property {FileOpener} opener
 * @property {(files: File[]) => unknown} take
 * @property {(files: File[]) => void} importReplays
 */

const AS_A_POSITION = { position: "true" };

/**
 * @param {HTMLElement} root
 * @param {Inbox} inbox
 * @param {(draft: Draft) => void} begin
 */
export function connectWays(root, inbox, begin) {
  const { opener } = inbox;
  for (const field of root.querySelectorAll("input"))
    onChosenFiles(field, (files) =>
      field.matches(".replays") ? inbox.importReplays(files) : inbox.take(files),
    );
  for (const button of findAll("[data-size]", root))
    button.onclick = () => begin(blankDraft(...parseSize(`${button.dataset.size}`)));

  const box = find("textarea#pasted", root);
  find("#typed", root).onsubmit = (event) => {
    event.preventDefault();
    const host = find("#typed .outcome", root);
    if (box.value.trim()) opener.open(new Blob([box.value]), AS_A_POSITION, host);
    else opener.tell({ refusal: "Paste or type a position first." }, host);
  };

  onPastedFiles((files) => inbox.take(files));
  addEventListener("paste", ({ clipboardData, defaultPrevented, target }) => {
    const text = clipboardData?.getData("text/plain");
    const isTyped = target instanceof Element && target.matches("textarea, [type=number], dialog *");
    if (text?.trim() && !defaultPrevented && !isTyped) opener.open(new Blob([text]), AS_A_POSITION);
  });
  // A phone has no key for pasting. Only a secure page may read the clipboard.
  find("#paste", root).hidden = !navigator.clipboard?.read;
  find("#paste", root).onclick = () => pasteInto(opener);
}

/** @param {FileOpener} opener */
async function pasteInto(opener) {
  try {
    const [item] = await navigator.clipboard.read();
    const types = item?.types ?? [];
    const text = types.includes("text/plain") ? await item.getType("text/plain") : undefined;
    const picture = types.find((type) => type.startsWith("image/"));
    const pasted = picture && !areCells(await text?.text()) ? await item.getType(picture) : text;
    if (pasted) opener.open(pasted, AS_A_POSITION);
    else opener.tell({ refusal: "There is nothing to paste. Copy a screenshot first." });
  } catch {
    opener.tell({ refusal: "The browser did not allow pasting. Choose the screenshot instead." });
  }
}

/**
 * Opens the picture that was shared to the app, which the service worker gives once.
 * @type {(id: string, opener: FileOpener) => Promise<void>}
 */
export async function openShared(id, opener) {
  const response = await fetch(`/share/${encodeURIComponent(id)}`).catch(() => undefined);
  if (id && response?.ok) opener.open(await response.blob());
  else opener.tell({ refusal: "The shared picture did not arrive. Choose it here instead." });
}
