import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { leaveFor } from "../../src/minewise/web/static/js/lib/leaving.js";

const SCRIPTS = "src/minewise/web/static/js";

for (const [name, stay] of [
  [
    "Back returns to it",
    (page) => page.dispatchEvent(Object.assign(new Event("pageshow"), { persisted: true })),
  ],
  ["the loading was stopped", (_, timers) => timers.tick(1000)],
]) {
  test(`a page that is being left is busy until ${name}`, async ({ mock }) => {
    const [page, events] = [new EventTarget(), []];
    mock.timers.enable({ apis: ["setTimeout"] });
    globalThis.addEventListener = page.addEventListener.bind(page);
    globalThis.location = { assign: (address) => events.push(address) };
    const left = leaveFor("/groups").then(() => events.push("free"));
    mock.timers.tick(29_000);
    await new Promise(setImmediate);
    assert.deepEqual(events, ["/groups"]);
    stay(page, mock.timers);
    await left;
    assert.deepEqual(events, ["/groups", "free"]);
  });
}

test("a script that sends a form goes onward by leaveFor, which keeps the form from being sent again", () => {
  const scripts = readdirSync(SCRIPTS, { recursive: true }).filter((name) => name.endsWith(".js"));
  const read = (name) => readFileSync(`${SCRIPTS}/${name}`, "utf8");
  const senders = scripts.filter((name) => /\b(attempt|onSubmit)\(/.test(read(name)));
  assert.ok(senders.length > 0);
  assert.deepEqual(
    senders.filter((name) => read(name).includes("location.assign(")),
    [],
  );
});
