import assert from "node:assert/strict";
import { test } from "node:test";
import { fillForm, listFiles, planUploads } from "../../src/minewise/web/static/js/history/uploads.js";

const file = (fullPath) => ({ fullPath, isFile: true, file: (give) => give(new File(["game"], fullPath)) });

function folder(fullPath, entries) {
  const batches = [entries, []];
  const readEntries = (give, fail) => (entries ? give(batches.shift()) : fail(new Error("Locked")));
  return { fullPath, isFile: false, createReader: () => ({ readEntries }) };
}

test("a dropped folder's system files are passed over, and a locked folder stops no other", async () => {
  const dropped = folder("/games", [
    folder("/games/locked", null),
    folder("/games/__MACOSX", [file("/games/__MACOSX/a.avf")]),
    ...["Thumbs.db", "desktop.ini", ".DS_Store", "a.avf"].map((name) => file(`/games/${name}`)),
  ]);
  const found = (await listFiles([dropped])).map(({ name, file }) => [name, file.size]);
  assert.deepEqual(found, [
    ["games/locked", 0],
    ["games/a.avf", 4],
  ]);
});

test("a batch stays within what the server takes in a form, and a zip goes by itself", () => {
  const sized = (name, megabytes) => ({ name, file: { size: megabytes << 20 } });
  const names = (files) => planUploads(files).map((upload) => upload.map(({ name }) => name).join(" "));
  const files = [sized("a", 12), sized("b.ZIP", 0), sized("c", 11), sized("d", 17), sized("e", 16)];
  assert.deepEqual(names(files), ["a c", "b.ZIP", "d", "e"]);
  const many = planUploads(Array.from({ length: 2001 }, () => sized("a", 0)));
  assert.deepEqual([many[0].length, many[1].length], [2000, 1]);
});

test("a form has each file's path and date, and a file that cannot be read goes as empty", async () => {
  const gone = { lastModified: 7, arrayBuffer: () => Promise.reject(new Error("Gone")) };
  const form = await fillForm([
    { name: "games/a.avf", file: new File(["game"], "a.avf", { lastModified: 5 }) },
    { name: "games/b.avf", file: gone },
  ]);
  const sent = form.getAll("file").map(({ name, size }) => `${name} ${size}`);
  assert.deepEqual(sent, ["games/a.avf 4", "games/b.avf 0"]);
  assert.deepEqual(form.getAll("modified_ms"), ["5", "7"]);
});
