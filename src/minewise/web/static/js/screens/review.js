/** The review screen's glue. */
/** @import {Analysis} from "../coach/notes.js" */
/** @import {Film, JudgedMove, Remark} from "../coach/reel.js" */
import { Advice } from "../coach/advice.js";
import { explain, STASH } from "../coach/files.js";
import { asItLies, noteAt, oddsNotes } from "../coach/notes.js";
import { Reel } from "../coach/reel.js";
import { Slate } from "../coach/slate.js";
import { copy, find, findAll, make, write } from "../lib/dom.js";
import { boot, link } from "./hub.js";

/** @typedef {{title: string, film: Film, exportable?: boolean, challenge?: string | null, warning?: string}} Reviewed */

const TICK_MS = 30;
/** The review builds no more proofs than this, and a longer list helps nobody. */
const MOST_MOMENTS = 50;

/** @param {number} share */
const percent = (share) =>
  share > 0 && share < 0.01 ? "under 1%" : `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;
/** @param {JudgedMove} move */
const nameOf = (move) => move.judgement.replace("_", " ");
/** @param {number} ms */
const time = (ms) => `${(ms / 1000).toFixed(1)} s`;
/** @param {string} text */
const fail = (text) => write(find("#trouble"), text);

/** @param {Reviewed} reviewed */
function present({ title, film, exportable, challenge, warning }) {
  const { review, frames } = film;
  const reel = new Reel(film);
  const slate = new Slate(find(".slate"), 56, () => innerHeight - (innerWidth < 900 ? 200 : 290));
  const advice = new Advice(find(".advice"), () => slate.facing, drawBoard);
  const slider = /** @type {HTMLInputElement} */ (find("#timeline"));
  const judged = new Map(review.moves.map((move) => [move.index, move]));
  /** @type {{odds: Analysis["odds"], timer?: ReturnType<typeof setInterval>, asking: boolean}} */
  const state = { odds: null, asking: false };
  const wantsOdds = () => find("#odds").ariaPressed === "true" && !reel.over;
  const position = () => ({ rows: slate.rows, mines: film.mines });

  function drawBoard() {
    const coming = frames[reel.at]?.square;
    const next = noteAt(coming ? [coming] : [], reel.width, { name: "played", words: "played next" });
    const notes = oddsNotes((wantsOdds() && state.odds) || [], reel.cells, advice.notes());
    slate.show(reel.cells, reel.width, [...notes, ...next]);
  }

  async function fetchOdds() {
    if (!wantsOdds() || state.asking) return;
    const { at } = reel;
    state.asking = true;
    const analysis = await link
      .call("POST", "analysis", { ...position(), hint: false })
      .catch((error) => ({ fault: explain(error) }));
    state.asking = false;
    if (at !== reel.at) return void fetchOdds();
    state.odds = analysis.odds;
    fail(analysis.fault ?? "");
    drawBoard();
  }

  /**
   * @param {number} at
   * @param {Remark} [remark] What to say there, if not the judgement of the coming move.
   */
  function go(at, remark) {
    reel.seek(at);
    const said = remark ?? judged.get(reel.at);
    state.odds = null;
    advice.show(state.timer ? null : (said?.hint ?? null));
    slider.value = `${reel.at}`;
    slider.ariaValueText = `Move ${reel.at} of ${reel.length}`;
    write(find("#clock"), time(reel.clock));
    write(
      find("#mines-left"),
      `${slider.ariaValueText} · Mines counter ${frames[reel.at - 1]?.mines_left ?? film.mines}`,
    );
    const ending = reel.at === reel.length ? "The end of the game." : "";
    // The proof below says the rest.
    const brief = said?.hint && !remark?.duration_ms && !state.timer && judged.get(reel.at);
    const text = brief ? `Next comes a ${nameOf(brief)}, with a risk of ${percent(brief.risk)}.` : said?.text;
    write(find("#remark"), text ? asItLies(text, slate.facing) : ending);
    fetchOdds();
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(state.timer);
    state.timer = undefined;
    find("#run").ariaPressed = `${playing}`;
    find("#remark").ariaLive = playing ? "off" : "polite";
    if (!playing) return;
    if (reel.at === reel.length) reel.seek(0);
    let [clock, last] = [reel.clock, performance.now()];
    state.timer = setInterval(() => {
      const now = performance.now();
      clock += (now - last) * Number(/** @type {HTMLSelectElement} */ (find("#speed")).value);
      last = now;
      let { at } = reel;
      while (frames[at]?.clock_ms <= clock) at++;
      if (at !== reel.at) go(at);
      if (at === reel.length) setPlaying(false);
      else write(find("#clock"), time(clock));
    }, TICK_MS);
    go(reel.at);
  }

  /** @type {typeof go} */
  const stopAt = (at, remark) => {
    setPlaying(false);
    go(at, remark);
  };

  /** @param {"practice" | "position"} kind */
  function follow(kind) {
    // From the finished board, "here" is the last choice that was made.
    if (reel.over) stopAt(reel.neighbour(-1));
    const body = kind === "position" ? position() : { layout: reel.layout, rows: slate.rows };
    link.call("POST", `links/${kind}`, body).then(
      ({ path }) => location.assign(path),
      (error) => fail(explain(error)),
    );
  }

  find("#review").hidden = false;
  find("#waiting-for-review").hidden = true;
  write(find("header p"), title);
  write(find("#warning"), warning ?? "");
  drawBoard();
  slider.max = `${reel.length}`;
  const last = review.moves.at(-1);
  go(film.finished && last?.hit_mine ? last.index : reel.length);
  write(find("#verdict"), asItLies(review.verdict, slate.facing));
  write(find("#accuracy"), review.accuracy === null ? "–" : percent(review.accuracy));
  write(find("#survival"), percent(review.survival));

  const notable = review.moves.filter((move) => move.judgement !== "proved_safe").slice(-MOST_MOMENTS);
  const moments = [
    ...notable.map((move) => ({
      remark: move,
      kind: move.is_mistake ? "mistake" : "guess",
      name: nameOf(move),
    })),
    ...review.hesitations.map((remark) => ({
      remark,
      kind: "wait",
      name: `${time(remark.duration_ms)} hesitation`,
    })),
  ].sort((a, b) => a.remark.index - b.remark.index);
  for (const { remark, kind, name } of moments) {
    const mark = find("#marks").appendChild(make("i", { className: kind }));
    mark.style.left = `${(100 * remark.index) / reel.length}%`;
    const onclick = () => {
      stopAt(remark.index, remark);
      find("#stage").scrollIntoView({ block: "nearest" });
    };
    const label = [
      make("b", {}, name),
      ` at ${time(remark.clock_ms)}`,
      make("small", {}, asItLies(remark.text, slate.facing)),
    ];
    find("#moments").append(make("li", {}, make("button", { className: kind, onclick }, ...label)));
  }
  find("#no-moments").hidden = moments.length > 0;

  slider.oninput = () => stopAt(slider.valueAsNumber);
  find("#run").onclick = () => (state.timer ? stopAt(reel.at) : setPlaying(true));
  find("#earlier").onclick = () => stopAt(reel.neighbour(-1));
  find("#later").onclick = () => stopAt(reel.neighbour(1));
  find("#odds").onclick = () => {
    find("#odds").ariaPressed = `${find("#odds").ariaPressed !== "true"}`;
    if (reel.over) reel.seek(reel.neighbour(-1));
    go(reel.at);
  };
  find("#practise").onclick = () => follow("practice");
  find("#analyse").onclick = () => follow("position");
  find("#challenge").hidden = !challenge;
  find("#challenge").onclick = () => copy(find("#challenge"), location.origin + challenge);
  for (const part of findAll("#export")) part.hidden = !exportable;
}

try {
  const stashed = boot.game ? null : sessionStorage.getItem(STASH);
  if (!boot.game && !stashed) location.replace("/open");
  else present(stashed ? JSON.parse(stashed) : await link.call("GET", `games/${boot.game}/review`));
} catch (error) {
  find("#waiting-for-review").hidden = true;
  fail(explain(error));
}
