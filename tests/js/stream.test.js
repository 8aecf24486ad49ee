import assert from "node:assert/strict";
import { test } from "node:test";
import { patched, raceOf } from "../../src/minewise/web/static/js/groups/live.js";
import { Stream } from "../../src/minewise/web/static/js/groups/stream.js";
import { Refusal, TemporaryFailure } from "../../src/minewise/web/static/js/sync/client.js";

const settle = () => new Promise(setImmediate);

/** A stream whose server is the test. `refusals` are thrown in turn, and then each request is answered. */
async function follow(t, ...refusals) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [requests, heard] = [[], []];
  const client = {
    async fetch(_method, _path, _body, { signal }) {
      if (refusals.length) throw refusals.shift();
      const start = (controller) => {
        requests.push(controller);
        signal.onabort = () => controller.error(signal.reason);
      };
      return { body: new ReadableStream({ start }) };
    },
  };
  const stream = new Stream(client, "groups/1", {
    onState: (state) => heard.push(state),
    onTrouble: (text) => heard.push(text),
    onGone: (reason) => heard.push(["gone", reason]),
  });
  stream.open();
  await settle();
  async function send(text) {
    // A byte at a time, which splits every event and character.
    for (const byte of new TextEncoder().encode(text)) requests.at(-1).enqueue(Uint8Array.of(byte));
    await settle();
  }
  async function wait(ms) {
    for (let passed = 0; passed < ms; passed += 25) {
      t.mock.timers.tick(25);
      await settle();
    }
  }
  return { stream, requests, heard, send, wait };
}

test("a stream that falls silent in a lobby is replaced within a countdown, and one that beats is kept", async (t) => {
  const { requests, heard, send, wait } = await follow(t);
  await send('data: {"beat_ms":1000,"name":"李\u2028明","old":1}\n\n');
  for (let beats = 0; beats < 20; beats++) {
    await wait(1500);
    await send("data: {}\n\n");
  }
  assert.equal(requests.length, 1);
  assert.deepEqual(heard.at(-1), { beat_ms: 1000, name: "李\u2028明", old: 1 });
  await wait(3200);
  assert.equal(requests.length, 2);
  await send(': ping\n\ndata: {"beat_ms":5000}\n\n');
  assert.deepEqual(heard.at(-1), { beat_ms: 5000 });
  assert.ok(!heard.some((one) => typeof one === "string"), "one drop is not worth a word");
});

test("a request that is never answered is given up too, and the trouble is shown until it passes", async (t) => {
  const { requests, heard, send, wait } = await follow(t);
  await wait(9000);
  assert.equal(requests.length, 3);
  await send('data: {"beat_ms":5000}\n\n');
  assert.deepEqual(heard, ["Reconnecting…", "", { beat_ms: 5000 }]);
});

test("a server that has no room is quoted, and asked again", async (t) => {
  const full = new TemporaryFailure({ error: "too_often", message: "No room." });
  const { requests, heard, wait } = await follow(t, full, full);
  await wait(1000);
  assert.deepEqual([heard, requests.length], [["No room."], 1]);
});

test("a stream that is gone is not opened again", async (t) => {
  const { requests, heard, send, wait } = await follow(t);
  await send('event: gone\ndata: {"reason":"group_deleted"}\n\n');
  await wait(20_000);
  assert.deepEqual([heard, requests.length], [[["gone", "group_deleted"]], 1]);
});

test("nor is one that is not found", async (t) => {
  const { requests, heard, wait } = await follow(t, new Refusal({ error: "not_found", message: "" }));
  await wait(20_000);
  assert.deepEqual([heard, requests.length], [[["gone", undefined]], 0]);
});

test("nor one that the page has closed", async (t) => {
  const { stream, requests, heard, wait } = await follow(t);
  stream.close();
  await wait(20_000);
  assert.deepEqual([heard, requests.length], [[], 1]);
});

test("a patch adds, changes and removes at any depth, and leaves the old state alone", () => {
  const old = { a: { b: 1, c: 2 }, d: 3 };
  assert.deepEqual(patched(old, { a: { b: null, e: { f: 0 } }, d: false }), {
    a: { c: 2, e: { f: 0 } },
    d: false,
  });
  assert.deepEqual(old, { a: { b: 1, c: 2 }, d: 3 });
});

test("racers are in the API's order: by place, then by progress and entry, and struck results last", () => {
  const racers = {
    0: { id: "struck", status: "struck", time_ms: 1 },
    2: { id: "early", status: "racing" },
    3: { id: "second", status: "finished", time_ms: 3, place: 2 },
    10: { id: "late", status: "racing" },
    11: { id: "ahead", status: "unfinished" },
    12: { id: "first", status: "finished", time_ms: 2, place: 1 },
  };
  const cleared = { 0: 1, 2: 0.2, 3: 1, 10: 0.2, 11: 0.9, 12: 1 };
  const race = raceOf({ race: { entered: 6 }, now_ms: 5, racers, cleared });
  assert.equal(race.racers.map(({ id }) => id).join(" "), "first second ahead early late struck");
  assert.deepEqual(race.racers[3], {
    id: "early",
    status: "racing",
    cleared: 0.2,
    time_ms: null,
    place: null,
  });
  assert.deepEqual([race.starts_ms, race.rematch, race.now_ms], [null, null, 5]);
});
