/** The position that is being worked on, with its doubts. A draft is never changed, so Undo is a list of them. */
/** @import {PositionRows, Side, Sighting} from "#api" */
/** @import {Place} from "../lib/types.js" */
import { COVERED, FLAG, isOpen, MINE, rowsOf } from "../lib/symbols.js";

/** A square that something hides. */
export const HIDDEN = "?";
/** @type {Side[]} */
export const SIDES = ["top", "right", "bottom", "left"];
const HIDDEN_IN_A_SIGHTING = "_";

/**
 * @typedef {"wall" | "cut" | "unsure"} Edge
 *
 * @typedef {object} Draft
 * @property {string[]} cells
 * @property {number} width
 * @property {number[]} unsure The squares that may be misread. Their cells hold the likeliest reading.
 * @property {Record<Side, Edge>} edges
 * @property {number | null} count The mines, if that is known.
 * @property {boolean} isSeen Whether it was read from a picture. `count` is then of the mines left, as a game
 *   shows it.
 *
 * @typedef {number | Side} Part A square or an edge.
 */

/** @type {(edgeAt: (side: Side) => Edge) => Draft["edges"]} */
const edgesOf = (edgeAt) =>
  /** @type {Draft["edges"]} */ (Object.fromEntries(SIDES.map((side) => [side, edgeAt(side)])));

/** @type {(width: number, height: number, mines: number | null) => Draft} With no count, it is a piece. */
export const blankDraft = (width, height, mines) => ({
  cells: Array(width * height).fill(COVERED),
  width,
  unsure: [],
  edges: edgesOf(() => (mines === null ? "cut" : "wall")),
  count: mines,
  isSeen: false,
});

/** @type {(position: Pick<PositionRows, "rows" | "mines"> & Partial<PositionRows>) => Draft} */
export function draftOfLink({ rows, mines, counted = true, cut = [], may_be_whole: mayBeWhole }) {
  const [cells, width] = [[...rows.join("")], rows[0].length];
  const edges = edgesOf((side) => (cut.includes(side) ? (mayBeWhole ? "unsure" : "cut") : "wall"));
  return { cells, width, unsure: [], edges, count: counted ? mines : null, isSeen: false };
}

/** @type {(sighting: Sighting) => Draft} */
export function draftOfSighting({ rows, unsure, cut, unsure_sides: unsureSides, counter }) {
  const [symbols, width] = [rows.join(""), rows[0].length];
  return {
    // A shown mine counts as a flag, which proves nothing. Whether the game's counter took it off is not known.
    cells: [...symbols.replaceAll(MINE, FLAG).replaceAll(HIDDEN_IN_A_SIGHTING, HIDDEN)],
    width,
    unsure: unsure.map(([x, y]) => y * width + x).sort((a, b) => a - b),
    edges: edgesOf((side) => (unsureSides.includes(side) ? "unsure" : cut.includes(side) ? "cut" : "wall")),
    count: symbols.includes(MINE) ? null : counter,
    isSeen: true,
  };
}

/** @param {Draft} draft */
export const heightOf = ({ cells, width }) => cells.length / width;

/** @type {(draft: Draft, square: number) => Place} */
export const placeOf = ({ width }, square) => [square % width, Math.floor(square / width)];

/** @type {(draft: Draft, edge: Edge) => Side[]} */
export const sidesWith = ({ edges }, edge) => SIDES.filter((side) => edges[side] === edge);

/** @type {(draft: Draft) => Part[]} What the player has yet to confirm of a picture. */
export const doubtsOf = (draft) => (draft.isSeen ? [...draft.unsure, ...sidesWith(draft, "unsure")] : []);

/** @param {Draft} draft */
export const countFlags = ({ cells }) => cells.filter((symbol) => symbol === FLAG).length;

/** @param {Draft} draft */
export const isBlank = ({ cells, isSeen }) => !isSeen && !cells.some(isOpen);

/** @param {Draft} draft */
export const isWhole = (draft) => sidesWith(draft, "wall").length === SIDES.length;

/** @type {(draft: Draft) => boolean} Whether every flag is certainly in view. */
export const isAllInView = (draft) => isWhole(draft) && !draft.unsure.length && !draft.cells.includes(HIDDEN);

/** @type {(draft: Draft) => number | null} Every mine on the board, if that is known. */
export function totalOf(draft) {
  if (!draft.isSeen || draft.count === null) return draft.count;
  return isAllInView(draft) ? draft.count + countFlags(draft) : null;
}

/** @type {(draft: Draft) => PositionRows} What the server is told. Nothing that is doubted is in it. */
export function positionOf(draft) {
  const unsure = new Set(draft.unsure);
  const cells = draft.cells.map((symbol, square) => (unsure.has(square) ? HIDDEN : symbol));
  const total = totalOf(draft);
  return {
    rows: rowsOf(cells.join(""), draft.width),
    mines: total ?? 0,
    counted: total !== null,
    cut: SIDES.filter((side) => draft.edges[side] !== "wall"),
    may_be_whole: !draft.isSeen && !isWhole(draft) && !sidesWith(draft, "cut").length,
  };
}

/** @type {(draft: Draft, square: number, symbol: string) => Draft} */
export const withSquare = (draft, square, symbol) => ({
  ...draft,
  cells: draft.cells.map((old, other) => (other === square ? symbol : old)),
  unsure: draft.unsure.filter((other) => other !== square),
});

/** @type {(draft: Draft, sides: Side[], edge: Edge) => Draft} */
export const withEdges = (draft, sides, edge) => ({
  ...draft,
  edges: edgesOf((side) => (sides.includes(side) ? edge : draft.edges[side])),
});

/** @type {(draft: Draft) => Draft} */
export const withAllConfirmed = (draft) => ({
  ...withEdges(draft, sidesWith(draft, "unsure"), "wall"),
  unsure: [],
});

/** @type {(draft: Draft, width: number, height: number, mines: number | null) => Draft} It keeps the top left. */
export function withSize(draft, width, height, mines) {
  const rows = rowsOf(draft.cells.join(""), draft.width);
  const cells = Array.from(
    { length: width * height },
    (_, square) => rows[Math.floor(square / width)]?.[square % width] ?? COVERED,
  );
  return { ...draft, cells, width, count: mines };
}

/** @type {(size: string) => [width: number, height: number, mines: number | null]} From "9x9x10", or "7x7". */
export function parseSize(size) {
  const [width, height, mines = null] = size.split("x").map(Number);
  return [width, height, mines];
}
