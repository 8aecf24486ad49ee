import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { test } from "node:test";

const SCRIPTS = "src/minewise/web/static/js";
const BELOW_GAME = ["sync", "input", "draw", "lib"];
const BELOW_FEATURES = ["coach", "modes", "account", "store", "game", "game/ui", ...BELOW_GAME];
const FEATURES = ["offline", "training", "groups", "history", "speed", "analysis"];
const MAY_IMPORT = {
  screens: [...FEATURES, ...BELOW_FEATURES],
  ...Object.fromEntries(FEATURES.map((feature) => [feature, BELOW_FEATURES])),
  coach: ["game", "game/ui", ...BELOW_GAME],
  modes: ["game", "game/ui", ...BELOW_GAME],
  account: ["game", "game/ui", ...BELOW_GAME],
  store: ["game", "game/ui", ...BELOW_GAME],
  game: ["game/ui", ...BELOW_GAME],
  "game/ui": ["game", ...BELOW_GAME],
  sync: ["lib"],
  input: ["lib"],
  draw: ["lib"],
  lib: [],
};

/** Lints a project in which each of these modules imports one other, and gives those that break the rule. */
function breaking(rule, imports) {
  const project = mkdtempSync(join(tmpdir(), "minewise-"));
  try {
    for (const name of ["biome.json", "package.json"]) cpSync(name, join(project, name));
    for (const [from, to] of Object.entries(imports)) {
      const [path, address] = [join(project, SCRIPTS, from), relative(dirname(from), to)];
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `export { value } from "${address.startsWith(".") ? "" : "./"}${address}";\n`);
    }
    const options = ["lint", "--reporter=github", "--max-diagnostics=none"];
    const { stdout } = spawnSync(resolve("node_modules/.bin/biome"), options, {
      cwd: project,
      encoding: "utf8",
    });
    const errors = stdout.matchAll(
      new RegExp(`::error title=lint/\\w+/${rule},file=.*?${SCRIPTS}/([^,]+)`, "g"),
    );
    return [...errors].map((match) => match[1]).sort();
  } finally {
    rmSync(project, { recursive: true });
  }
}

test("the linter refuses every import that does not point down the layers, and no other", () => {
  const [imports, refused] = [{}, []];
  for (const [from, allowed] of Object.entries(MAY_IMPORT)) {
    for (const to of Object.keys(MAY_IMPORT)) {
      const name = `${from}/to-${to.replace("/", "-")}.js`;
      imports[name] = `${to}/target.js`;
      if (to !== from && !allowed.includes(to)) refused.push(name);
    }
  }
  assert.deepEqual(breaking("noRestrictedImports", imports), refused.sort());
});

test("the linter refuses a cycle within a layer", () => {
  const imports = { "game/a.js": "game/b.js", "game/b.js": "game/a.js", "game/c.js": "game/a.js" };
  assert.deepEqual(breaking("noImportCycles", imports), ["game/a.js", "game/b.js"]);
});

test("every folder has its place in the layers", () => {
  assert.deepEqual(
    readdirSync(SCRIPTS).filter((name) => !(name in MAY_IMPORT)),
    ["main.js"],
  );
});

test("only main.js touches the page when it is imported", async () => {
  const needPage = [];
  for (const name of readdirSync(SCRIPTS, { recursive: true }).filter((name) => name.endsWith(".js")))
    await import(resolve(SCRIPTS, name)).catch(() => needPage.push(name));
  assert.deepEqual(needPage, ["main.js"]);
});
