/** What the service worker and the client do when something else answers at Minewise's address. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Client, Refusal, TemporaryFailure } from "../../src/minewise/web/static/js/sync/client.js";

const WORKER = readFileSync(new URL("../../src/minewise/web/static/app/service-worker.js", import.meta.url));
const HOUR_MS = 3_600_000;
const minewise = () => Response.json({ name: "Minewise" });
const other = (status) => () => new Response("<h1>Recipes</h1>", { status });
const nobody = () => Promise.reject(new TypeError("Failed to fetch"));

/** Whether the worker still has its address after pages were opened at these hours, and so answered. */
async function holdsOn(origin, ...visits) {
  const [stores, listeners] = [new Map(), {}];
  let [isRegistered, now, answer] = [true, 0];
  const caches = {
    keys: async () => [...stores.keys()],
    delete: async (name) => stores.delete(name),
    match: async () => new Response("A shell"),
    async open(name) {
      const store = stores.set(name, stores.get(name) ?? new Map()).get(name);
      return { put: (key, value) => store.set(key, value), match: (key) => store.get(key)?.clone() };
    },
  };
  const self = {
    location: new URL(origin),
    addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }),
    clients: { get: async () => undefined },
    registration: {
      unregister() {
        isRegistered = false;
      },
    },
  };
  const globals = { self, caches, URL, Response, fetch: () => answer(), Date: { now: () => now } };
  runInNewContext(`${WORKER}`, { ...globals, TERMS: { release: "/static/1/" } });
  for (const visit of visits) {
    [now, answer] = [visit[0] * HOUR_MS, visit[1]];
    const request = { url: `${origin}/`, method: "GET", mode: "navigate" };
    await new Promise((waitUntil) => listeners.fetch({ request, respondWith() {}, waitUntil }));
  }
  return isRegistered;
}

test("on this computer, another program's answer frees the address at once", async () => {
  for (const origin of ["http://127.0.0.1:8421", "http://localhost:8000", "http://[::1]:8000"])
    for (const status of [200, 401, 404]) assert.equal(await holdsOn(origin, [0, other(status)]), false);
});

test("an outage, a proxy's error or a portal never frees it", async () => {
  for (const origin of ["http://127.0.0.1:8421", "https://mines.example.org"])
    for (const answer of [minewise, nobody, ...[407, 429, 500, 502, 503, 504, 511].map(other)])
      assert.equal(await holdsOn(origin, [0, answer], [1000, answer]), true);
});

test("a host's address is freed only when another site has had it for a day", async () => {
  const [host, site] = ["https://mines.example.org", other(404)];
  assert.equal(await holdsOn(host, [0, site], [23, site]), true);
  assert.equal(await holdsOn(host, [0, site], [1, minewise], [25, site]), true);
  assert.equal(await holdsOn(host, [0, other(403)], [1000, other(403)]), true);
  assert.equal(await holdsOn(host, [0, site], [1, nobody], [25, site]), false);
});

test("only Minewise can accept or refuse a request", async (context) => {
  const send = (status, headers) => {
    context.mock.method(globalThis, "fetch", () => Response.json({ error: "invalid" }, { status, headers }));
    return new Client({ install: "a", player: "b" }).call("POST", "games/1/moves", {});
  };
  await send(200, { Minewise: "1" });
  await assert.rejects(send(422, { Minewise: "1" }), Refusal);
  for (const status of [200, 404, 422]) await assert.rejects(send(status), TemporaryFailure);
});
