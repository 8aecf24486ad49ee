/** @import {Analysis, ReviewedGame, Settings, Wording} from "#api" */
/** @import {Outbox} from "../sync/outbox.js" */
/** @import {Remark} from "./key-moments.js" */
/** @import {Spot} from "./time-spent.js" */

import { chipOf, nodesOf } from "../draw/wording.js";
import { copy, find, findAll, write } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { rowsOf } from "../lib/symbols.js";
import { newId } from "../sync/client.js";
import { drawClicksLost } from "./efficiency/card.js";
import { HintCard } from "./hint-card.js";
import { drawMoments, drawVerdict, introduce } from "./key-moments.js";
import { noteAt, oddsNotes, pointedNotes } from "./notes.js";
import { requestWithCard } from "./slow-request.js";
import { drawTimeSpent } from "./time-spent.js";
import { ReplayViewer } from "./viewer/viewer.js";

/** The room kept beside the board for the heading and the controls. */
const CONTROLS_HEIGHT = 300;
/** The same where the cards come one under another, and both the controls and the explanation are below. */
const STACKED_HEIGHT = 400;
const STACKED = "(max-width: 899.9px)";
const LEAST_HEIGHT = 200;
/** A square's smallest side. The two figures of the odds need more room than one. */
const SMALLEST_SIDE = { plain: 14, odds: 20 };
/** The delay in noting the move. Safari refuses to rewrite the history more than a few times a second. */
const REMEMBER_MS = 400;

/**
 * Starts the practice game afresh, in place of any earlier attempt from the same position.
 * @param {Outbox} outbox
 * @param {{layout: string[], rows: string[], guessing: string}} board
 * @param {{signal: AbortSignal}} options
 */
async function startPractice(outbox, board, options) {
  const practice = await outbox.client.call("POST", "links/practice", board, options);
  // The earlier attempt's last moves must be saved before it is set aside.
  await outbox.send();
  const claim = { tab: newId(), setup: { mode: "practice", ...board } };
  await outbox.client.call("PUT", `games/${newId()}`, claim, options);
  return practice;
}

/**
 * Shows a reviewed game, and lets the player step through it.
 * @param {HTMLElement} root
 * @param {Outbox} outbox
 * @param {Settings} settings
 * @param {ReviewedGame & {warning?: string}} reviewed An opened file may come with a warning.
 */
export function showReview(root, outbox, settings, reviewed) {
  const { title, path, film: replay, exportable, challenge, ghost, source, warning } = reviewed;
  const oddsRequest = requestWithCard(root, "Working out the odds…");
  const pageRequest = requestWithCard(root, "Setting up the board…");
  /** @param {string} text */
  const fail = (text) => write(find(".failure", root), text);
  const { review, frames } = replay;
  find("#review", root).hidden = false;
  const viewer = new ReplayViewer(find(".viewer", root), settings, reviewed, {
    smallest: SMALLEST_SIDE.plain,
    height: () =>
      Math.max(LEAST_HEIGHT, innerHeight - (matchMedia(STACKED).matches ? STACKED_HEIGHT : CONTROLS_HEIGHT)),
  });
  const { board, player } = viewer;
  const drawBoard = () => viewer.drawBoard();
  const hintCard = new HintCard(find(".advice", root), () => board.rotation, drawBoard);
  const judged = new Map(review.moves.map((move) => [move.index, move]));
  /** @type {{odds: Analysis["odds"], chosen?: Remark | Spot, words?: Wording, remembering?: ReturnType<typeof setTimeout>}} */
  const state = { odds: null };
  const wantsOdds = () => find("#odds", root).ariaPressed === "true" && !player.over;
  const position = () => ({ rows: rowsOf(player.cells.join(""), player.width), mines: replay.mines });
  const chosenWait = () => review.hesitations.find((wait) => wait === state.chosen);

  viewer.notes = () => {
    board.fit.smallest = SMALLEST_SIDE[wantsOdds() ? "odds" : "plain"];
    // The pointer shows what comes next while the game plays.
    const ringed = !viewer.playing && frames[player.at]?.square;
    const note = { name: "played", words: "played next" };
    const pointed = state.words ? pointedNotes(state.words, player.width) : hintCard.notes();
    const notes = oddsNotes((wantsOdds() && state.odds) || [], player.cells, pointed);
    return [...notes, ...noteAt(ringed ? [ringed] : [], player.width, note)];
  };

  async function fetchOdds() {
    oddsRequest.dropIfStale();
    if (!wantsOdds() || oddsRequest.running) return;
    const { at } = player;
    const { answer, failure, cancelled } = await oddsRequest.run(
      (options) => outbox.client.call("POST", "analysis", { ...position(), hint: false }, options),
      () => at === player.at && wantsOdds(),
    );
    if (!(answer || failure || cancelled)) return void fetchOdds();
    if (!answer) find("#odds", root).ariaPressed = "false";
    state.odds = answer?.odds ?? answer?.certain ?? null;
    fail(failure ?? answer?.fault ?? "");
    drawBoard();
  }

  /** Notes the place, so that Back and a reload come to the same move. */
  function remember() {
    clearTimeout(state.remembering);
    history.replaceState({ at: player.at, wait: !!chosenWait(), odds: wantsOdds() }, "");
  }

  /** @type {Remark | Spot | undefined} What to say at the next stop, if not the judgement of the coming move. */
  let choice;

  viewer.onMove = () => {
    [state.chosen, state.odds, choice] = [choice, null, undefined];
    const said = state.chosen ?? judged.get(player.at);
    const remark = said && "words" in said ? said : undefined;
    clearTimeout(state.remembering);
    state.remembering = setTimeout(remember, REMEMBER_MS);
    fail("");
    state.words = remark?.hint ? undefined : remark?.words;
    hintCard.show(viewer.playing ? null : (remark?.hint ?? null));
    const minesLeft = frames[player.at - 1]?.mines_left ?? replay.mines;
    write(
      find("#mines-left", root),
      `Move ${player.at} of ${player.length} · ${counted(minesLeft, "mine")} left`,
    );
    const plain = remark
      ? introduce(remark)
      : (said?.text ?? (player.at === player.length ? "The end of the game." : ""));
    // The chip shows which square the remark is about.
    const chip = said && !chosenWait() && !viewer.playing ? [chipOf("played")] : [];
    find("#remark", root).ariaLive = viewer.playing ? "off" : "polite";
    find("#remark", root).replaceChildren(
      ...chip,
      ...(state.words ? nodesOf(state.words, board.rotation) : [plain]),
    );
    pageRequest.dropIfStale();
    fetchOdds();
  };

  /** @type {(at: number, remark?: Remark | Spot) => void} Stops before a move, or where a hesitation began. */
  function stopAt(at, remark) {
    choice = remark?.index === at ? remark : undefined;
    viewer.stopAt(at, choice?.clock_ms);
  }

  /** @param {(options: {signal: AbortSignal}) => Promise<{path: string}>} findPage */
  async function follow(findPage) {
    // From the finished board, "here" is the last choice that was made.
    stopAt(player.over ? player.neighbour(-1) : player.at, state.chosen);
    remember();
    const { at } = player;
    const { answer, failure } = await pageRequest.run(findPage, () => at === player.at);
    if (answer) location.assign(answer.path);
    else if (failure) fail(failure);
  }

  const showBoard = () => find(".viewer", root).scrollIntoView({ block: "nearest" });

  /** Brings the words into view. If the whole board cannot be seen with them, the move's square comes first. */
  function showReason() {
    for (const part of [find("#this-move", root), ...findAll("[data-note~=played]", root)])
      part.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Remark | Spot} remark */
  function choose(remark) {
    stopAt(remark.index, remark);
    showBoard();
    showReason();
  }

  write(find("header p", root), [title, source].filter(Boolean).join(" · "));
  write(find("#warning", root), warning ?? "");
  const last = review.moves.at(-1);
  const left = history.state;
  find("#odds", root).ariaPressed = `${!!left?.odds}`;
  const wait = left?.wait ? review.hesitations.find(({ index }) => index === left.at) : undefined;
  stopAt(left?.at ?? (replay.finished && last?.hit_mine ? last.index : player.length), wait);
  drawVerdict(root, replay, board.rotation);
  viewer.chart.mark(drawMoments(root, replay, choose));
  drawClicksLost(root, settings, replay, () => viewer.playing && stopAt(player.at));
  drawTimeSpent(root, replay, choose);
  if (!left && last?.hit_mine && replay.finished) showReason();

  board.onTurn = () => stopAt(player.at, state.chosen);
  find("#odds", root).onclick = () => {
    find("#odds", root).ariaPressed = `${find("#odds", root).ariaPressed !== "true"}`;
    stopAt(player.over ? player.neighbour(-1) : player.at, state.chosen);
  };
  find("#practise", root).onclick = () =>
    follow((options) =>
      startPractice(outbox, { layout: player.layout, rows: board.rows, guessing: replay.guessing }, options),
    );
  find("#analyse", root).onclick = () =>
    follow((options) => outbox.client.call("POST", "links/position", position(), options));
  // On a small screen the controls are always in view, and the board may not be.
  for (const control of findAll(".earlier, .run, .later, #odds", root))
    control.addEventListener("click", showBoard);
  find(".timeline", root).addEventListener("input", showBoard);
  Object.assign(find("#again", root), { href: path, hidden: !path });
  Object.assign(find("#race", root), { href: ghost, hidden: !ghost });
  find("#challenge", root).hidden = !challenge;
  find("#challenge", root).onclick = () => copy(find("#challenge", root), location.origin + challenge);
  for (const part of findAll("#export", root)) part.hidden = !exportable;
}
