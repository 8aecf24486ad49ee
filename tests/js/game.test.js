import assert from "node:assert/strict";
import { test } from "node:test";
import { CurrentGame } from "../../src/minewise/web/static/js/game/current-game.js";
import { Board } from "../../src/minewise/web/static/js/game/predict.js";
import { begin, reduce } from "../../src/minewise/web/static/js/game/state.js";
import { BLANK, Stage, seeded } from "./stage.js";

const WALKS = Number(process.env.WALKS ?? 60);
const batchesOf = (stage) => stage.requests.filter(({ moves }) => moves);

/** A game after its first open, all saved. */
async function begun(t) {
  const stage = new Stage(t);
  stage.open().move("open", 0);
  await stage.wait(500);
  stage.requests.length = 0;
  return [stage, stage.game];
}

function covered({ session: { board } }, symbol) {
  return [...board.cells.keys()].filter(
    (at) => "HF".includes(board.cells[at]) && board.layout[at] === symbol,
  );
}

test("a move is stored at once, and sent when the player has rested for half a second", async (t) => {
  const [stage, game] = await begun(t);
  game.move("flag", covered(game, "*")[0]);
  assert.match(Object.values(localStorage).join(), /"flag"/);
  await stage.wait(480);
  assert.equal(stage.requests.length, 0);
  await stage.wait(120);
  assert.deepEqual(
    [stage.requests.length, stage.requests[0].short, Object.keys(localStorage)],
    [1, true, []],
  );
});

test("a player who never rests has each move sent within two seconds, about eight to a request", async (t) => {
  const [stage, game] = await begun(t);
  const [[mine], zero] = [covered(game, "*"), performance.now() - game.clock];
  for (let made = 0; made < 80; made++) {
    game.move(made % 2 ? "unmark" : "flag", mine);
    await stage.wait(240);
  }
  await stage.wait(600);
  assert.equal(batchesOf(stage).flatMap(({ moves }) => moves).length, 80);
  assert.ok(stage.requests.length <= 10);
  for (const { at, moves } of stage.requests) assert.ok(at - zero - moves[0].clock_ms <= 2060);
});

for (const [what, act, isShort] of [
  ["a pause", (game) => game.move("pause"), true],
  ["an end", (game) => game.move("open", covered(game, "*")[0]), false],
  ["a move that the server must judge", (game) => game.move("assist"), false],
  [
    "any move where storage is refused",
    (game) => {
      Object.getPrototypeOf(localStorage).setItem = () => assert.fail("Refused");
      game.move("flag", covered(game, "*")[0]);
    },
    true,
  ],
]) {
  test(`${what} is sent at once`, async (t) => {
    const [stage, game] = await begun(t);
    act(game);
    await stage.wait(60);
    assert.deepEqual(
      stage.requests.map(({ short }) => short),
      [isShort],
    );
  });
}

test("settings, training results and moves share the queue, and outlive an outage and the page", async (t) => {
  const [stage, game] = await begun(t);
  stage.fate = () => "lost";
  game.move("flag", covered(game, "*")[0]);
  stage.outbox.put("training:unsent:a", { at: Date.now() + 1, result: { id: "a" } });
  stage.outbox.put("settings", { sound: false });
  await stage.wait(1000);
  stage.fate = () => "ok";
  stage.open();
  await stage.wait(1000);
  const paths = stage.requests.map(({ path }) => path.split("/").at(-1));
  assert.deepEqual([paths, Object.keys(localStorage)], [["settings", "moves", "results", "resume"], []]);
});

test("a screen that loads after the server was found to be away knows that it is", async (t) => {
  const [stage, game] = await begun(t);
  stage.fate = () => "lost";
  game.move("pause");
  await stage.wait(100);
  assert.equal(new CurrentGame(stage.outbox, game.state.terms).serverAway, true);
});

test("a race's moves that release 0.2.0 left go to the race, from any page", async (t) => {
  const stage = new Stage(t);
  const moves = [{ kind: "open", x: 4, y: 4, clock_ms: 9 }];
  const parcel = { format: 1, id: "r", tab: "t", claim: null, first: 0, moves, has_layout: true, queued: 1 };
  localStorage["minewise:i:p:groups/g/races/r:outbox:r"] = JSON.stringify(parcel);
  stage.server.answer = (path) => (path.endsWith("moves") ? { status: "won", move_count: 1 } : null);
  stage.open();
  await stage.wait(60);
  assert.deepEqual([stage.requests[0].path, stage.requests[0].moves], ["groups/g/races/r/moves", moves]);
});

test("the reducer changes nothing that it is given, and the same events give the same state", () => {
  const freeze = (thing) => {
    if (typeof thing === "object" && thing && !Object.isFrozen(thing))
      Object.values(Object.freeze(thing)).map(freeze);
    return thing;
  };
  const layout = BLANK.rows.map((_, y) => (y < 6 ? "." : "*").repeat(BLANK.width - 1).concat("*"));
  const play = (...events) =>
    events.reduce(
      (state, event, now) => {
        const world = { now, newId: () => `${now}`, takeStock() {}, dealOrdinary: () => layout };
        return freeze(reduce(state, event, world));
      },
      freeze(begin({ blank: structuredClone(BLANK), Rules: Board, mayDeal: true }, "tab", "up")),
    );
  const steps = [
    [{ type: "open", kept: null, isWaiting: false, unsent: [], last: {} }, "playing"],
    [{ type: "move", kind: "flag", square: 100 }, "playing"],
    [{ type: "move", kind: "pause" }, "paused"],
    [{ type: "restart" }, "playing"],
    [{ type: "undo" }, "paused"],
    [{ type: "move", kind: "resume" }, "playing"],
    [{ type: "move", kind: "open", square: 0 }, "over"],
    [{ type: "block", code: "taken_over", message: "" }, "blocked"],
    [{ type: "take_over" }, "opening"],
  ];
  for (const [count, [, phase]] of steps.entries()) {
    const events = steps.slice(0, count + 1).map(([event]) => event);
    assert.equal(play(...events).phase, phase);
    assert.deepEqual(play(...events), play(...events));
  }
});

/** A player, a bad network and perhaps a second device, each acting at random. */
async function walk(t, seed, hasRivals) {
  const [stage, random] = [new Stage(t), seeded(seed)];
  const pick = (list) => list[Math.floor(random() * list.length)];
  t.mock.method(crypto, "getRandomValues", (words) => words.map(() => random() * 2 ** 32));
  const { server } = stage;

  const [made, phoneGames] = [new Set(), new Set()];
  const nameOf = (move) => JSON.stringify(move);
  let isDown = false;
  stage.hasStragglers = hasRivals;
  stage.fate = () => (isDown ? "lost" : pick([...Array(12).fill("ok"), "lost", "unanswered", "twice"]));
  stage.delayMs = () => pick([20, 20, 20, 200, 900]);

  function play(symbol, kind) {
    const { game } = stage;
    if (game.state.phase === "paused") game.move("resume");
    const { board, end } = game.session;
    const square = board.layout ? pick(covered(game, symbol)) : Math.floor(random() * 100);
    if (square === undefined) return;
    game.move(kind, square);
    if (game.session.end > end) made.add(game.session.moves.at(-1));
  }
  function open() {
    const { game: before } = stage;
    const { view, board, end, isTentative } = before?.session ?? {};
    const rows = board?.cells.join("").match(/.{12}/g);
    const isKept = before?.isHeld && board.clicks && board.status === "playing" && !isTentative;
    stage.open(
      isKept
        ? {
            ...view,
            rows,
            clicks: board.clicks,
            paused: board.paused,
            move_count: end,
            clock_ms: before.clock,
          }
        : null,
    );
  }
  /** Only the player's own choice may lose a move. */
  function choose(type) {
    const { game, outbox } = stage;
    const lane = [...outbox.refusals.keys()].find(outbox.isShown);
    if (game.state.phase !== "blocked") return;
    if (type === "keep") return lane && outbox.resend(lane);
    if (type === "insist") phoneGames.clear();
    if (type === "take_over" && lane)
      for (const { id, tab, moves } of outbox.list("outbox:"))
        for (const move of made)
          if (`${id} ${tab}` === lane && moves.some((one) => nameOf(one) === nameOf(move))) made.delete(move);
    game.tell({ type });
  }
  function playOnThePhone() {
    const id = server.answer("games/resume", { tab: "phone" })?.id ?? `phone${random()}`;
    if (server.isFull) return;
    server.claim(id, { tab: "phone" });
    const moves = [{ kind: "question", x: 11, y: 11, clock_ms: server.viewOf(id).clock_ms }];
    server.move(id, { tab: "phone", first: server.viewOf(id).move_count, moves });
    if (id.startsWith("phone") && moves.length === server.viewOf(id).move_count) phoneGames.add(id);
  }
  const acts = [
    ...Array(8).fill(() => play(".", "open")),
    ...Array(4).fill(() => play("*", "flag")),
    () => play("*", "open"),
    () => stage.game.move("pause"),
    ...["restart", "restart", "undo"].map((type) => () => stage.game.tell({ type })),
    ...["take_over", "insist", "keep"].map((type) => () => choose(type)),
    () => (isDown = !isDown),
    open,
    ...(hasRivals ? [playOnThePhone, () => (server.isFull = random() < 0.5)] : []),
  ];

  open();
  for (let step = 0; step < 80; step++) {
    pick(acts)();
    await stage.wait(pick([20, 100, 300, 700]));
    // A game that the page has shown is the player's to restart. One that a copy replaces is told of.
    phoneGames.delete(stage.game.session.view.id);
    if (stage.game.state.asking?.id) phoneGames.clear();
    for (const id of phoneGames)
      assert.equal(server.waiting, id, "a game that the player never saw was abandoned");
  }
  [stage.fate, stage.delayMs] = [() => "ok", () => 20];
  await stage.wait(12_000);

  const { game, outbox } = stage;
  assert.deepEqual([outbox.isEmpty, game.state.link, game.state.phase === "opening"], [true, "up", false]);
  const held = outbox.list("outbox:").flatMap(({ moves }) => moves);
  const saved = [...server.games.values()].flatMap(({ moves }) => moves);
  const kept = new Set([...saved, ...held].map(nameOf));
  for (const move of made) assert.ok(kept.has(nameOf(move)), `${nameOf(move)} was lost`);
  if (hasRivals) return;
  assert.deepEqual(held, []);
  assert.equal(saved.filter(({ x }) => x !== undefined).length, made.size);
  if (game.isHeld)
    assert.equal(game.session.board.cells.join(""), server.viewOf(game.session.view.id).rows.join(""));
}

for (let seed = 0; seed < WALKS; seed++) {
  test(`on a bad network every move is saved once (${seed})`, (t) => walk(t, seed, false));
  test(`with another device and a full server, no move is lost and no game abandoned (${seed})`, (t) =>
    walk(t, seed, true));
}
