/** @import {Rotation} from "../../draw/rotation.js" */
/** @import {SettingsStore} from "../../sync/settings.js" */
/** @import {Session} from "../session.js" */

import { settle } from "../../input/second-tap.js";
import { fill, find, findAll, make, write } from "../../lib/dom.js";
import { percent, seconds, tenths } from "../../lib/numbers.js";
import { lossLine } from "./loss.js";

/** A tap or key this soon after the end was meant for the board. */
const GUARD_MS = 600;

/** From the fullest down. The styles say what each leaves out. The last takes room from the board. */
const FORMS = ["full", "row", "short", "row-short", "brief", "tall"];
/** Playing again is the main button where there is no other. */
const MAIN_BUTTON = ".primary:not(#again, [hidden])";

/** @type {(run: (ending: typeof import("./ending.js")) => void) => void} A result can do without its motion. */
const animate = (run) => void import("./ending.js").then(run, () => {});

/**
 * The end of a game, in the dock. It is not modal, so the board and the face stay within reach.
 * It is plain until the player opens its details, which then stay open for later games.
 */
export class ResultDialog {
  #actions;
  /** @type {Session | undefined} */
  #session;
  /** @type {number | undefined} The session's serial. */
  #shownFor;
  /** Whether the game ended before the player's eyes, and its record is yet to be celebrated. */
  #justEnded = false;
  /** The window and text size in which no smaller form than the tall one would fit. */
  #tallIn = "";
  isExpanded = false;
  /** Whether the whole result's figures have come. A player who keeps it open then gets them, if they fit. */
  hasFigures = false;

  /**
   * @param {HTMLElement} root
   * @param {SettingsStore} settings
   * @param {() => Rotation} rotation
   */
  constructor(root, settings, rotation) {
    this.rotation = rotation;
    this.settings = settings;
    this.root = root;
    this.element = /** @type {HTMLDialogElement} */ (find("#result", root));
    this.#actions = /** @type {HTMLFieldSetElement} */ (find("fieldset", this.element));
  }

  get #isPlain() {
    return !this.settings.values.whole_result;
  }

  get #showTime() {
    return this.#isPlain ? tenths : seconds;
  }

  get guarded() {
    return this.element.open && this.#actions.disabled;
  }

  /**
   * @param {Session} session
   * @param {Element} [lastSquare] Given as the game ends, and not for one that had ended before.
   */
  draw(session, lastSquare) {
    const { board } = session;
    if (board.status === "playing") {
      if (this.element.open) find("#wave", this.root).replaceChildren();
      this.#shownFor = undefined;
      return this.element.close();
    }
    this.#session = session;
    if (this.#shownFor !== session.serial) this.isExpanded = false;
    this.#fill(session);
    if (this.#shownFor !== session.serial) this.#show(session, lastSquare);
    if (!this.#justEnded || !session.view.result?.personal_best) return;
    this.#justEnded = false;
    animate(({ throwSparks }) => throwSparks(this.root));
  }

  /** Takes the fullest form that the dock has room for, unless the player has asked for it all. */
  fit() {
    const { element } = this;
    if (!element.open) return;
    element.toggleAttribute("data-plain", this.#isPlain);
    element.querySelector("#again")?.classList.toggle("primary", !element.querySelector(MAIN_BUTTON));
    /** @type {(form: string) => boolean} */
    const fits = (form) => {
      element.dataset.fit = form;
      return element.scrollHeight <= element.clientHeight && element.scrollWidth <= element.clientWidth;
    };
    const wanted = !this.isExpanded && !this.#tallIn && this.hasFigures && this.settings.values.whole_result;
    element.toggleAttribute("data-whole", wanted);
    const isWhole = element.toggleAttribute("data-whole", wanted && ["full", "row", "row-short"].some(fits));
    // The tall form makes room by shrinking the board. Were another to use that room, the two would take turns.
    const space = `${innerWidth} ${innerHeight} ${getComputedStyle(element).fontSize}`;
    if (!isWhole) (this.isExpanded ? ["expanded"] : this.#tallIn === space ? ["tall"] : FORMS).some(fits);
    this.#tallIn = element.dataset.fit === "tall" ? space : "";
    find("#more", element).ariaExpanded = `${this.isExpanded || isWhole}`;
  }

  /** @param {[label: string, path: string]} step The next step. With no label there is none. */
  leadOn([label, path]) {
    const onward = find("#onward", this.element);
    write(onward, label);
    [onward.hidden, onward.dataset.to] = [!label, `/${path}`];
  }

  toggleExpanded() {
    this.isExpanded = find("#more", this.element).ariaExpanded !== "true";
    this.settings.change({ whole_result: this.isExpanded });
    if (this.#session) this.#fill(this.#session);
    this.fit();
  }

  /**
   * @param {Session} session
   * @param {Element} [lastSquare]
   */
  #show(session, lastSquare) {
    const { status } = session.board;
    [this.#shownFor, this.#justEnded, this.#tallIn] = [session.serial, !!lastSquare, ""];
    settle(this.#actions, GUARD_MS);
    this.element.show();
    // Not a button, so that one Enter too many does nothing.
    this.element.focus({ preventScroll: true });
    if (!lastSquare) return;
    animate(({ ring, countUp }) => {
      if (this.#shownFor !== session.serial) return;
      ring(this.root, status, lastSquare);
      for (const time of status === "won" ? findAll("#figure-time", this.element) : [])
        countUp(time, session.board.time, this.#showTime);
    });
  }

  /** @param {Session} session */
  #fill(session) {
    const { board, refusal } = session;
    const { result, challenge, next_step, scene } = session.view;
    const [won, clock] = [board.status === "won", board.time];
    this.element.dataset.status = board.status;
    write(find("h2", this.element), result?.story?.headline ?? (won ? "Board cleared" : "You hit a mine"));
    const solved = won ? null : (result?.["3bv_solved"] ?? null);
    /** @type {Record<string, string | number | null | undefined>} */
    const figures = {
      time: this.#showTime(clock),
      bbbv: solved === null ? (result?.["3bv"] ?? board.units.length) : `${solved}/${result?.["3bv"]}`,
      pace: (solved && clock ? (1000 * solved) / clock : result?.["3bv_per_second"])?.toFixed(2),
      openings: result?.openings,
      islands: result?.islands,
      clicks: board.clicks,
      efficiency: result?.efficiency && percent(result.efficiency),
    };
    for (const slot of findAll("[data-figure]", this.root)) {
      write(slot, figures[slot.dataset.figure ?? ""] ?? (result ? "–" : "…"));
    }
    find("#no-flags", this.root).hidden = !(won && result?.no_flags);
    for (const button of findAll("[data-do=challenge]", this.root)) {
      button.hidden = !won;
      button.toggleAttribute("disabled", !challenge);
    }
    const again = this.element.querySelector("#again");
    // A race has no second attempt, and its own way on.
    if (again) {
      write(again, won || !scene ? "Play again" : "Try again");
      this.leadOn(next_step ?? ["", ""]);
      // Whoever keeps the details open is playing game after game, and advice must not stand in the way.
      const isAside = !this.#isPlain && !this.isExpanded && !!result && !result.story?.onward;
      find("#onward", this.element).classList.toggle("primary", !isAside);
    }
    this.element.classList.toggle("best", !!result?.personal_best);
    const beaten = result?.personal_best && result.best_ms;
    find("#record", this.root).hidden = !beaten;
    find("#record", this.root).style.setProperty("--share", `${clock / (beaten || 1)}`);
    const verdict = won
      ? [describeRecord(result, clock, this.#showTime)]
      : lossLine(session, this.rotation());
    // What stands in for the server's verdict is not worth hearing.
    const ariaHidden = `${!result && !refusal}`;
    const words = refusal ? [`Not saved. ${refusal.message}`] : verdict;
    fill(find("#verdict", this.root), [make("span", { ariaHidden }, ...words)]);
  }
}

/** @type {(result: Session["view"]["result"], clock: number, showTime: typeof seconds) => string} */
function describeRecord(result, clock, showTime) {
  if (!result) return "Saving…";
  if (result.unranked) return result.unranked;
  if (result.best_ms === null) return "Personal best!";
  // Times too close to tell apart are given in full.
  const show = Math.abs(result.best_ms - clock) < 100 ? seconds : showTime;
  const before = show(result.best_ms);
  return result.personal_best
    ? `Personal best! ${show(result.best_ms - clock)} faster than your ${before}.`
    : `Your best is ${before}.`;
}
