import assert from "node:assert/strict";
import { test } from "node:test";
import {
  doubtsOf,
  draftOfLink,
  draftOfSighting,
  positionOf,
  totalOf,
  withAllConfirmed,
  withEdges,
  withSquare,
} from "../../src/minewise/web/static/js/analysis/draft.js";
import { splitAtEdges } from "../../src/minewise/web/static/js/analysis/findings.js";
import { verdictOf } from "../../src/minewise/web/static/js/analysis/verdict.js";
import { noteAt } from "../../src/minewise/web/static/js/coach/notes.js";

const seen = (fields) =>
  draftOfSighting({ rows: ["FHH", "121"], unsure: [], cut: [], unsure_sides: [], counter: 1, ...fields });

test("nothing that is doubted reaches the server until it is confirmed", () => {
  const draft = seen({ unsure: [[1, 1]], cut: ["left"], unsure_sides: ["left"] });
  assert.deepEqual(doubtsOf(draft), [4, "left"]);
  const unknown = { mines: 0, counted: false, may_be_whole: false };
  assert.deepEqual(positionOf(draft), { rows: ["FHH", "1?1"], cut: ["left"], ...unknown });
  const confirmed = {
    rows: ["FHH", "121"],
    mines: 2,
    counted: true,
    cut: [],
    may_be_whole: false,
  };
  assert.deepEqual(positionOf(withAllConfirmed(draft)), confirmed);
  assert.deepEqual(positionOf(withEdges(withSquare(draft, 4, "2"), ["left"], "wall")), confirmed);
});

test("confirming every doubt leaves a certain cut alone", () => {
  const draft = seen({ cut: ["top", "left"], unsure_sides: ["left"] });
  assert.deepEqual(positionOf(withAllConfirmed(draft)).cut, ["top"]);
});

test("the total is the counter plus the flags, and only with every flag in view", () => {
  assert.equal(totalOf(seen({})), 2);
  assert.equal(totalOf(withSquare(seen({}), 2, "F")), 3);
  const partial = [
    { cut: ["top"] },
    { unsure: [[0, 0]] },
    { rows: ["F_H", "121"] },
    { rows: ["*HH", "121"] },
  ];
  for (const fields of [...partial, { counter: null }]) assert.equal(totalOf(seen(fields)), null);
});

test("a link's position comes back as it went, holes and hidden squares apart", () => {
  const position = { rows: ["H_H", "1?M"], mines: 2, counted: true, cut: ["top"] };
  for (const may_be_whole of [false, true])
    assert.deepEqual(positionOf(draftOfLink({ ...position, may_be_whole })), { ...position, may_be_whole });
});

test("notes beyond every edge and corner are told from those in view", () => {
  const places = [-1, 0, 1, 2].flatMap((y) => [-1, 0, 1, 2, 3].map((x) => [x, y]));
  const { inView, beyond } = splitAtEdges(seen({}), (width) => noteAt(places, width, {}));
  assert.deepEqual(
    inView.map(([square]) => square),
    [0, 1, 2, 3, 4, 5],
  );
  assert.deepEqual(
    beyond.map(([place]) => place),
    places.filter(([x, y]) => x < 0 || x > 2 || y < 0 || y > 1),
  );
});

test("a guess is called forced only with the whole board and its count in view", () => {
  const nothing = [Array(3).fill(null), Array(3).fill(null)];
  const titleOf = (fields, analysis = { certain: nothing }) => verdictOf(analysis, seen(fields), "").title;
  assert.equal(titleOf({ unsure: [[0, 0]] }), "No safe move yet");
  assert.equal(titleOf({ cut: ["top"] }), "No safe move in view");
  assert.equal(titleOf({ counter: null }), "Not from the numbers alone");
  assert.equal(titleOf({}), "No safe move was found");
  assert.equal(titleOf({}, { odds: [[1, 0.5, 0.5], nothing[1]] }), "No, you have to guess");
});
