import assert from "node:assert/strict";
import { test } from "node:test";
import { chartOf, suggestRanges } from "../../src/minewise/web/static/js/modes/bbbv-range.js";

const suggest = (least_3bv, most_3bv, safe) => suggestRanges({ least_3bv, most_3bv }, safe).join(" ");

test("the low and high ranges lie beside the usual one, and within what a board can have", () => {
  assert.equal(suggest(140, 205, 381), "107,139 140,205 206,238");
  assert.equal(suggest(8, 22, 71), "2,7 8,22 23,30");
  assert.equal(suggest(1, 1, 9), "1,1 1,1 2,2");
  assert.equal(suggest(5, 9, 9), "2,4 5,9 9,9");
});

test("a chart's bars cover its span, and leave out the boards beyond it", () => {
  const bars = chartOf({ 9: 50, 10: 1, 11: 3, 12: 2, 200: 50 }, [10, 89]);
  assert.equal(bars.length, 40);
  assert.deepEqual(bars.slice(0, 2), [
    { least: 10, most: 11, share: 1 },
    { least: 12, most: 13, share: 0.5 },
  ]);
  assert.equal(bars.at(-1).most, 89);
});
