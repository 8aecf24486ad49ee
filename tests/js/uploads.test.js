import assert from "node:assert/strict";
import { test } from "node:test";
import { listFiles } from "../../src/minewise/web/static/js/history/uploads.js";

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
