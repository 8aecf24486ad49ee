/** Turns what was dropped or chosen into the uploads of an import. */

/** @typedef {{name: string, file: File}} Found */

/** The most in one request: two seconds' work or more, which keeps within the requests that a host allows. */
const BATCH = { files: 2000, bytes: 24 << 20 };
const LARGEST_IN_A_BATCH = 16 << 20;
export const LONGEST_NAME = 300;
const SAMPLE_BYTES = 200;

/**
 * What a file is for, going by its first bytes. A zip or an export may be too large to ask the server about.
 * @param {File} file
 * @returns {Promise<"replays" | "export" | "other">}
 */
export async function kindOf(file) {
  const sample = await file
    .slice(0, SAMPLE_BYTES)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  const start = String.fromCharCode(...new Uint8Array(sample));
  if (start.startsWith("PK\x03\x04") || /\.zip$/i.test(file.name)) return "replays";
  const isExport = start.startsWith("\x1f\x8b") || start.replaceAll("\0", "").includes('"minewise_export"');
  return isExport ? "export" : "other";
}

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
      /** @type {() => Promise<FileSystemEntry[]>} The folder's next few entries. */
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
 * The files of each request. A zip or a large file goes by itself, and the rest in batches.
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
    if (batch.length === BATCH.files || bytes + found.file.size > BATCH.bytes) [batch, bytes] = [[], 0];
    if (batch.push(found) === 1) uploads.push(batch);
    bytes += found.file.size;
  }
  return uploads;
}

/**
 * A batch as a form.
 * @param {Found[]} batch
 */
export async function fillForm(batch) {
  const form = new FormData();
  for (const { name, file } of batch) {
    // Left to the browser, one file that cannot be read would fail the whole request.
    form.append("file", new Blob([await file.arrayBuffer().catch(() => "")]), name.slice(-LONGEST_NAME));
    form.append("modified_ms", `${file.lastModified}`);
  }
  return form;
}
