/** What the outbox holds, and the request that delivers each kind. A parcel's key says which kind it is. */
/** @import {GameView, GivenDealRequest} from "#api" */
/** @import {Move, Setup} from "../lib/types.js" */

/**
 * @typedef {{setup: Setup, retry_of?: string | null, replaces?: string[] | null, branch_of?: [string, number], layout?: string[]}} Claim
 *
 * @typedef {object} Posted Some of a game's moves, and what the server needs with them.
 * @property {string} id
 * @property {string} tab
 * @property {number} first The number of `moves[0]`, from 0.
 * @property {Move[]} moves
 * @property {Claim | null} [claim] Create or take over the game first.
 * @property {Claim} [origin] For making the game again, should the server turn out to have lost it.
 * @property {Setup} [setup] For a copy of the game, should another device turn out to have played on.
 * @property {GivenDealRequest} [deal] The board, until the server has it.
 * @property {string[]} [layout] Where the mines lay, for that copy, if the rules may move them.
 * @property {string} [began_on] The local date of the first open.
 * @property {boolean} [short] Whether the page can do without the whole game in answer.
 *
 * @typedef {object} Stamps
 * @property {1} format
 * @property {number} queued Orders the parcels.
 * @property {number} [claimed_at]
 * @property {number} [moved_at] When the last move was made. Both are by this device's clock.
 * @property {boolean} [held_up] It could not be sent at the time.
 * @property {string} [refusal] The code with which the server last refused it.
 *
 * @typedef {Posted & Stamps} Parcel A game's. It is stored as it stands, so its shape is a saved format.
 */

/** The most moves in a request. A new parcel begins there, so that a move costs the same however many wait. */
export const BATCH = 200;
/** The keys of parcels. A race's moves have the race's address in front. */
export const UNSENT = /^(?:(.+):)?outbox:|^training:unsent:|^settings$/;

/** @type {(parcel: {id: string, tab: string}) => string} One tab's moves in one game, which stand or fall together. */
export const laneOf = ({ id, tab }) => `${id} ${tab}`;

/** @param {Parcel} parcel */
export const hasBoardMoves = ({ moves }) => moves?.some(({ x }) => x !== undefined);

/** @param {Posted} parcel */
export const endOf = ({ first, moves }) => first + moves.length;

/** @param {Parcel} parcel The number after the last move that its next request carries. */
export const endOfRequest = ({ claim, first, moves }) => first + (claim ? 0 : Math.min(moves.length, BATCH));

/** @type {(key: string, parcel: any) => [method: string, path: string, body: object]} */
export function requestFor(key, parcel) {
  if (key === "settings") return ["PATCH", "settings", parcel];
  if (parcel.result) return ["POST", "training/results", { results: [parcel.result] }];
  const { id, tab, claim, first, moves, short, began_on, deal, claimed_at, moved_at, held_up } = parcel;
  const [now, address] = [Date.now(), UNSENT.exec(key)?.[1] ?? `games/${id}`];
  const sender = { tab, held_up, age_ms: Math.max(0, now - ((claim ? claimed_at : moved_at) ?? now)) };
  if (claim) return ["PUT", address, { ...sender, ...claim }];
  return [
    "POST",
    `${address}/moves`,
    { ...sender, first, moves: moves.slice(0, BATCH), short, began_on, deal },
  ];
}

/**
 * What is left to send of a parcel, which may have grown since it was `sent`.
 * @type {(parcel: Parcel, sent: Parcel, answer: GameView) => Parcel}
 */
export function restOf(parcel, sent, { status = "playing", move_count }) {
  const end = status === "playing" || sent.claim ? Math.min(endOfRequest(sent), move_count) : endOf(parcel);
  const saved = Math.max(0, end - parcel.first);
  return {
    ...parcel,
    claim: null,
    refusal: undefined,
    first: parcel.first + saved,
    moves: parcel.moves.slice(saved),
  };
}

/**
 * The changes by which a refused parcel can be saved after all, if there are any.
 * @type {(parcel: Parcel, code: string) => Partial<Parcel> | undefined}
 */
export function mend({ id, tab, claim, first, origin, setup, layout, moved_at: claimed_at }, code) {
  if (claim) return;
  // A new game elsewhere deletes one that has no moves yet.
  if (code === "not_found" && origin && !first)
    return { claim: { ...origin, replaces: [] }, claimed_at, origin: undefined };
  if (!setup || !["taken_over", "conflict"].includes(code)) return;
  // Two pages that find the same parcel give its copy the same id.
  return {
    id: id.slice(-16) + tab.slice(0, 16),
    claim: { setup, branch_of: [id, first], layout, replaces: [] },
    claimed_at,
  };
}
