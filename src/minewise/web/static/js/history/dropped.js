/** @import {Client} from "../sync/client.js" */
import { find, write } from "../lib/dom.js";
import { openFile } from "../sync/files.js";
import { importReplays } from "./importer.js";

/**
 * Imports what was dropped if it is a folder, a zip or several files, and says whether it was.
 * @param {Client} client
 * @param {(FileSystemEntry | null)[]} entries They can be had only during the event.
 * @param {RegExp} [bulk] The names of single files that are imported too.
 */
export function importDropped(client, entries, bulk = /\.(zip|evfs)$/i) {
  const given = entries.flatMap((entry) => entry ?? []);
  const isBulk = given.length > 1 || given.some((entry) => entry.isDirectory || bulk.test(entry.name));
  if (isBulk) importReplays(client, given);
  return isBulk;
}

/**
 * Imports or opens what was dropped on the start screen.
 * @type {(root: HTMLElement, client: Client, file: File, entries: (FileSystemEntry | null)[]) => void}
 */
export function takeDropped(root, client, file, entries) {
  if (!importDropped(client, entries)) openFile(client, file, (text) => write(find("#trouble", root), text));
}
