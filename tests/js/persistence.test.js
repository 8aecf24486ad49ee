import assert from "node:assert/strict";
import { test } from "node:test";
import { askToPersist } from "../../src/minewise/web/static/js/offline/persistence.js";

const CHROME = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/125.0.0.0";
const SAFARI = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.0 Safari/604.1";
const FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:121.0) Gecko/20100101 Firefox/121.0";

/** The numbers of the visits at which a browser that always refuses is asked. */
async function findAsked(userAgent, visits, kept = {}) {
  const asked = [];
  const client = { readLocal: (key) => kept[key], writeLocal: (key) => Object.assign(kept, { [key]: true }) };
  for (const [number, visit] of visits.entries()) {
    const storage = { persist: async () => !asked.push(number), persisted: async () => false };
    Object.defineProperty(globalThis, "navigator", { value: { userAgent, storage }, configurable: true });
    globalThis.matchMedia = () => ({ matches: visit === "installed" });
    assert.equal(await askToPersist(client, visit === "at stake"), false);
  }
  return asked;
}

test("a browser that decides by itself is asked on every visit, even after an earlier release asked", async () => {
  for (const browser of [CHROME, SAFARI])
    assert.deepEqual(
      await findAsked(browser, ["tab", "tab", "installed"], { "persist-asked": true }),
      [0, 1, 2],
    );
});

test("one that prompts is asked once when games are at stake, and once when it is installed", async () => {
  const visits = ["tab", "at stake", "tab", "at stake", "installed", "installed"];
  assert.deepEqual(await findAsked(FIREFOX, visits), [1, 4]);
});
