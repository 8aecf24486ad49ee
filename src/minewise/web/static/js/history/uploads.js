/** Turns what was dropped or chosen into the uploads of an import. */
import { zipUp } from "./zip.js";

/** @typedef {{name: string, file: File}} Found */

/** Two seconds' work or more, which keeps an import within the requests that a host allows in a minute. */
const BATCH = { files: 2000, bytes: 24 << 20 };
const LARGEST_IN_A_BATCH = 16 << 20;

/** @param {string} name */
const isHidden = (name) => /(^|\/)(\.|(__MACOSX|Thumbs\.db|desktop\.ini|Icon\r)(\/|$))/i.test(name);

/**
 * Every file in these, and in the folders among them, less the hidden ones. A file or folder that cannot be
 * read goes as empty, and so is listed as refused.
 * @param {(File | FileSystemEntry)[]} given
 * @returns {Promise<Found[]>}
 */
export async function listFiles(given) {
  const found = [];
  const queue = [...given];
  for (const item of queue) {
    const name = item instanceof File ? item.webkitRelativePath || item.name : item.fullPath.slice(1);
    if (isHidden(name)) continue;
    if (item instanceof File) found.push({ name, file: item });
    else if (item.isFile) {
      const entry = /** @type {FileSystemFileEntry} */ (item);
      const file = await new Promise((resolve) => entry.file(resolve, () => resolve(new File([], name))));
      found.push({ name, file });
    } else {
      const reader = /** @type {FileSystemDirectoryEntry} */ (item).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} It gives some at a time. */
      const readSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      try {
        for (let some = await readSome(); some.length; some = await readSome()) queue.push(...some);
      } catch {
        found.push({ name, file: new File([], name) });
      }
    }
  }
  return found;
}

/**
 * A zip or a large file goes by itself, and the rest in batches.
 * @param {Found[]} files
 */
export function planUploads(files) {
  /** @type {Found[][]} */
  const uploads = [];
  /** @type {Found[]} */
  let batch = [];
  let bytes = 0;
  for (const found of files) {
    if (/\.zip$/i.test(found.name) || found.file.size > LARGEST_IN_A_BATCH) {
      uploads.push([found]);
      continue;
    }
    if (batch.length === BATCH.files || bytes > BATCH.bytes) [batch, bytes] = [[], 0];
    if (batch.push(found) === 1) uploads.push(batch);
    bytes += found.file.size;
  }
  return uploads;
}

/** @param {Found[]} upload */
export async function packUpload(upload) {
  if (upload.length === 1)
    return { name: upload[0].name, body: upload[0].file, modified: upload[0].file.lastModified };
  const files = [];
  for (const { name, file } of upload) {
    const bytes = new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(0)));
    files.push({ name, modified: file.lastModified, bytes });
  }
  return { name: "", body: zipUp(files), modified: 0 };
}
