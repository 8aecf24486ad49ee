/** @import {OpenedFile} from "#api" */
/** @import {Client} from "./client.js" */
import { explain, Refusal } from "./client.js";

export const REPLAY_KEY = "minewise:opened-replay";
const WARNING_KEY = "minewise:reading";
const MOST_MEGABYTES = 16;

/** @type {(file: Blob, megabytes: number) => void} Refuses a large file. The server would only hang up. */
export function checkSize(file, megabytes) {
  const message = `The file is larger than ${megabytes} MB, which is the limit.`;
  if (file.size > megabytes << 20) throw new Refusal({ error: "limit", message });
}

/** @type {(cause: string, file: Blob & {name?: string}) => string} */
export const aboutFile = (cause, { name }) => (name ? `${name}: ${cause}` : cause);

/**
 * @param {Client} client
 * @param {Blob & {name?: string}} file
 * @param {Record<string, string>} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<OpenedFile>}
 */
export async function readFile(client, file, query = {}, signal) {
  checkSize(file, MOST_MEGABYTES);
  const parameters = new URLSearchParams({ name: file.name ?? "", ...query });
  return client.call("POST", `files?${parameters}`, file, { signal });
}

/**
 * Goes to wherever a file leads: a game, the analysis board or a review.
 * The server keeps nothing of it, so what that page needs travels in this tab's storage.
 * @param {OpenedFile} opened
 */
export function follow(opened) {
  try {
    if (opened.film) sessionStorage.setItem(REPLAY_KEY, JSON.stringify(opened));
    else if (opened.warning && isPosition(opened)) sessionStorage.setItem(WARNING_KEY, opened.warning);
  } catch {
    const message = "The browser will not hold this replay. The command `minewise review` reads it.";
    if (opened.film) throw new Refusal({ error: "limit", message });
  }
  location.assign(opened.path ?? "/review");
}

/** @param {OpenedFile} opened */
export const isPosition = (opened) => !!opened.path?.startsWith("/analysis");

/** How the position that led here was read, if that took a judgement. It is given once. */
export function takeWarning() {
  try {
    const warning = sessionStorage.getItem(WARNING_KEY) ?? "";
    sessionStorage.removeItem(WARNING_KEY);
    return warning;
  } catch {
    return "";
  }
}

/**
 * Opens a file, from a screen that has room for only a line of text.
 * @param {Client} client
 * @param {Blob & {name?: string}} file
 * @param {(text: string) => void} tell
 */
export async function openFile(client, file, tell) {
  try {
    const opened = await readFile(client, file);
    if (opened.games.length) return tell("This is a set of games. Choose Open a file to pick one.");
    if (opened.warning && opened.path && !isPosition(opened) && !confirm(`${opened.warning} Play it?`))
      return;
    follow(opened);
    tell("");
  } catch (error) {
    tell(aboutFile(explain(error), file).split("\n\n")[0]);
  }
}
