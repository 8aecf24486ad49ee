/** The review screen's glue. */
/** @import {Analysis} from "../coach/notes.js" */
/** @import {Film, Remark} from "../coach/reel.js" */
import { Advice } from "../coach/advice.js";
import { explain, STASH } from "../coach/files.js";
import { drawMoments, drawVerdict, introduce, tenths } from "../coach/moments.js";
import { asItLies, noteAt, oddsNotes } from "../coach/notes.js";
import { Reel } from "../coach/reel.js";
import { Slate } from "../coach/slate.js";
import { Facing } from "../draw/facing.js";
import { copy, find, findAll, write } from "../lib/dom.js";
import { boot, link } from "./hub.js";

/** @typedef {{title: string, path: string | null, film: Film, exportable?: boolean, challenge?: string | null, warning?: string}} Reviewed */

const TICK_MS = 30;
/** On an upright screen the controls and the explanation come under the board, and should be seen with it. */
const UNDER_THE_BOARD = { upright: 360, wide: 290 };
const LEAST_HEIGHT = 200;

/** @param {string} text */
const fail = (text) => write(find("#trouble"), text);

/** @param {Reviewed} reviewed */
function present({ title, path, film, exportable, challenge, warning }) {
  const { review, frames } = film;
  const reel = new Reel(film);
  const slate = new Slate(find(".slate"), {
    largest: 56,
    smallest: 14,
    height: () =>
      Math.max(LEAST_HEIGHT, innerHeight - UNDER_THE_BOARD[innerHeight > innerWidth ? "upright" : "wide"]),
    face: (size) => Facing.of(size, boot.settings),
  });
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
    write(find("#clock"), tenths(reel.clock));
    write(
      find("#mines-left"),
      `${slider.ariaValueText} · Mines counter ${frames[reel.at - 1]?.mines_left ?? film.mines}`,
    );
    const ending = reel.at === reel.length ? "The end of the game." : "";
    // The proof below says the rest.
    const brief = said?.hint && !remark?.duration_ms && !state.timer && judged.get(reel.at);
    const text = brief ? introduce(brief) : said?.text;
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
      else write(find("#clock"), tenths(clock));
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

  function drawWords() {
    drawVerdict(film, slate.facing);
    drawMoments(film, slate.facing, (remark) => {
      stopAt(remark.index, remark);
      find("#stage").scrollIntoView({ block: "nearest" });
    });
  }

  find("#review").hidden = false;
  find("#waiting-for-review").hidden = true;
  write(find("header p"), title);
  write(find("#warning"), warning ?? "");
  drawBoard();
  slider.max = `${reel.length}`;
  const last = review.moves.at(-1);
  go(film.finished && last?.hit_mine ? last.index : reel.length);
  drawWords();

  slate.onTurn = () => {
    drawWords();
    go(reel.at);
  };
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
  Object.assign(find("#again"), { href: path, hidden: !path });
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
