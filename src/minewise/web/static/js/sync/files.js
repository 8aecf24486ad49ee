/** Has the server read a file, and carries what it found to the page that shows it. */
/** @import {OpenedFile} from "#api" */
/** @import {Client} from "./client.js" */
import { Refusal } from "./client.js";

export const REPLAY_KEY = "minewise:opened-replay";
const POSITION_KEY = "minewise:opened-position";
const MOST_MEGABYTES = { picture: 64, other: 16 };

/** @type {(file: Blob, megabytes: number) => void} Refuses a large file. The server would only hang up. */
export function checkSize(file, megabytes) {
  const message = `The file is larger than ${megabytes} MB, which is the limit.`;
  if (file.size > megabytes << 20) throw new Refusal({ error: "limit", message });
}

/**
 * @param {Client} client
 * @param {Blob & {name?: string}} file
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 * @returns {Promise<OpenedFile>}
 */
export async function readFile(client, file, query, signal) {
  checkSize(file, MOST_MEGABYTES[file.type.startsWith("image/") ? "picture" : "other"]);
  const parameters = new URLSearchParams({ name: file.name ?? "", ...query });
  return client.call("POST", `files?${parameters}`, file, { signal });
}

/** @param {OpenedFile} opened */
export const isPosition = (opened) => !!opened.path?.startsWith("/analysis");

/**
 * Goes to wherever a file leads: a game, Analyse or a review.
 * The server keeps nothing of it, so what that page needs travels in this tab's storage.
 * @param {OpenedFile} opened
 * @param {string} [picture] The board that was seen in it, as a data URL.
 * @returns {void}
 */
export function follow(opened, picture) {
  try {
    if (opened.film) sessionStorage.setItem(REPLAY_KEY, JSON.stringify(opened));
    else if (isPosition(opened)) sessionStorage.setItem(POSITION_KEY, JSON.stringify({ opened, picture }));
  } catch {
    // A position can do without, since its address holds it.
    const message = "The browser will not hold this replay. The command `minewise review` reads it.";
    if (opened.film) throw new Refusal({ error: "limit", message });
    if (picture) return follow(opened);
  }
  location.assign(opened.path ?? "/review");
}

/** @returns {{opened: OpenedFile, picture?: string} | null} The position that led here. It is given once. */
export function takeOpenedPosition() {
  try {
    const brought = JSON.parse(sessionStorage[POSITION_KEY]);
    sessionStorage.removeItem(POSITION_KEY);
    return brought.opened.path.endsWith(location.hash || "#") ? brought : null;
  } catch {
    return null;
  }
}
