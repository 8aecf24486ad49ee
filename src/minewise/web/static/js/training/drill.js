/**
 * The screen on which puzzles are played: a bar, the board, and a card that speaks and offers buttons.
 * Each visit has a copy of its own, so one that was left can go on waiting without touching the next.
 */
/** @import {PuzzleView} from "#api" */
/** @import {SettingsStore} from "../sync/settings.js" */
/** @import {SoundPlayer} from "../draw/sound.js" */
/** @import {Fault} from "./puzzle-board.js" */
import { nodesOf, textOf } from "../draw/wording.js";
import { readKey } from "../input/keys.js";
import { find, findAll, make, write } from "../lib/dom.js";
import { HOLE } from "../lib/symbols.js";
import { PuzzleBoard } from "./puzzle-board.js";

/** @typedef {{solved: boolean, ms: number, fault?: Fault}} Attempt */
/** @typedef {"plain" | "right" | "wrong"} Mood */

export class Drill {
  #prefersFlags = false;

  /**
   * @param {HTMLElement} element
   * @param {SettingsStore} settings
   * @param {SoundPlayer} sounds
   */
  constructor(element, settings, sounds) {
    this.element = element;
    this.settings = settings;
    /** @param {string} name */
    this.sound = (name) => settings.values.sound && element.isConnected && sounds.play(name);
    this.puzzleBoard = new PuzzleBoard(this.#part(".static-board"), settings.values);
    const { board } = this.puzzleBoard;
    board.element.addEventListener("keydown", (event) => {
      if (readKey(event, settings.values.keys) === "status") this.#sayStatus();
    });
    this.#flagMode.onchange = () => {
      this.#prefersFlags = board.controls.flagMode = this.#flagMode.checked;
    };
  }

  get #flagMode() {
    return /** @type {HTMLInputElement} */ (this.#part("[role=switch]"));
  }

  /** @type {(title: string, detail?: string) => void} */
  name(title, detail = "") {
    write(this.#part("h1"), title);
    write(this.#part(".detail"), detail);
  }

  /** @param {(Node | string)[]} nodes What stands at the end of the bar. */
  score(...nodes) {
    this.#part(".score").replaceChildren(...nodes);
  }

  /**
   * @param {Mood} mood
   * @param {string} headline
   * @param {(Node | string)[]} words
   */
  tell(mood, headline, ...words) {
    this.element.dataset.mood = mood;
    write(this.#part(".words h2"), headline);
    this.#part(".words p").replaceChildren(...words);
    this.speak(headline, this.#part(".words p").textContent);
  }

  /** @param {string[]} sentences For a screen reader, in place of what was last told. */
  speak(...sentences) {
    const whole = sentences.filter(Boolean).map((words) => words.trim().replace(/[\p{L}\d]$/u, "$&."));
    if (this.element.isConnected) this.puzzleBoard.board.voice.say(whole.join(" "), "card");
  }

  /**
   * Puts a picture in place of the board.
   * @param {"star" | "bolt" | "tick" | "cloud" | "pointer" | "wait"} picture
   * @param {string | number} [figure]
   */
  present(picture, figure = "") {
    this.puzzleBoard.board.onMove = null;
    this.element.dataset.shows = picture;
    write(this.#part(".emblem b"), figure);
    this.showActions();
  }

  /** @param {PuzzleView} puzzle */
  show(puzzle) {
    this.showBoard(puzzle.mines_left, puzzle.rows.join("").includes(HOLE));
    this.puzzleBoard.set(puzzle);
  }

  /** @param {number | null} minesLeft Null for no counter. */
  showBoard(minesLeft, hasStripes = false) {
    this.element.dataset.shows = "board";
    this.#part(".legend").hidden = !hasStripes;
    this.#count(minesLeft);
  }

  /**
   * @param {number | null} [clicks] Null for no count.
   * @param {number} [allowed]
   */
  countClicks(clicks = null, allowed) {
    const count = this.#part(".clicks");
    count.hidden = clicks === null;
    count.classList.toggle("over", !!clicks && !!allowed && clicks > allowed);
    write(this.#part(".clicks b"), allowed ? `${clicks} of ${allowed}` : (clicks ?? ""));
  }

  /** Keeps fewer words from shrinking the card, and so moving the squares, until what it returns is called. */
  holdCard() {
    const card = this.#part(".talk");
    card.style.minHeight = `${card.offsetHeight}px`;
    return () => card.style.removeProperty("min-height");
  }

  /** Shows the switch beside the buttons, until they change. */
  offerFlagMode(isOn = this.#prefersFlags) {
    this.puzzleBoard.board.controls.flagMode = this.#flagMode.checked = isOn;
    this.#part(".flag-mode").hidden = false;
  }

  /**
   * Ends on one button, which is a link to another page. Back finds it as it was.
   * @type {(path: string, label: string) => Promise<never>}
   */
  leadTo(path, label) {
    const link = make("a", { className: "button primary", href: path }, label);
    this.showActions(link);
    link.focus({ preventScroll: true });
    return new Promise(() => {});
  }

  /**
   * Waits for one of the buttons, of which the last is the main one.
   * @template {string} Label
   * @param {(Label | false | null | undefined)[]} labels
   * @returns {Promise<Label>}
   */
  offer(...labels) {
    return new Promise((resolve) => {
      const shown = findAll(".actions button", this.element);
      const buttons = labels.flatMap((label) => {
        if (!label) return [];
        // One that is offered again stays the same button, so that quick presses on it are no second taps.
        const button = shown.find(({ textContent }) => textContent === label) ?? make("button", {}, label);
        return Object.assign(button, { className: "button", onclick: () => resolve(label) });
      });
      this.showActions(...buttons);
      buttons.at(-1)?.classList.add("primary");
      buttons.at(-1)?.focus({ preventScroll: true });
    });
  }

  /**
   * Lets the player play until it is solved or missed. A miss is left on the board.
   * @param {PuzzleView} puzzle
   * @param {string} [note]
   * @returns {Promise<Attempt>}
   */
  ask(puzzle, note = "") {
    const { puzzleBoard } = this;
    const { board } = puzzleBoard;
    const [began, moves] = [performance.now(), puzzle.goals.map((goal) => goal.move)];
    this.show(puzzle);
    // Where the task is only to flag, no press on the right mine can then be a miss.
    const flagMode = moves.length > 1 ? this.#prefersFlags : moves[0] === "flag";
    this.tell("plain", puzzle.task, note || (flagMode ? describeMoves(true) : ""));
    board.moveCursor(board.cursor, false);
    /** @type {(progress: string, verdict?: string) => void} The board itself says what a square has become. */
    const update = (progress, verdict = "") => {
      this.tell("plain", puzzle.task, `${verdict} ${progress}`);
      this.speak(progress);
    };
    return new Promise((resolve) => {
      /** @type {(solved: boolean, fault?: Fault) => void} */
      const end = (solved, fault) => {
        board.onMove = null;
        freeCard();
        this.showActions();
        if (fault) puzzleBoard.showFault(fault);
        if (solved || fault) this.sound(solved ? "flood" : "blast");
        resolve({ solved, ms: performance.now() - began, fault });
      };
      this.showActions(make("button", { className: "button", onclick: () => end(false) }, "Give up"));
      this.offerFlagMode(flagMode);
      const freeCard = this.holdCard();
      board.onMove = (kind, square) => {
        const [before, played] = [puzzleBoard.left, puzzleBoard.play(kind, square)];
        if (!Array.isArray(played)) return end(false, played);
        this.#count(puzzleBoard.minesLeft);
        if (puzzleBoard.left > before) update(`${puzzleBoard.left} more to go.`);
        if (!played.length) return;
        if (!puzzleBoard.left) return end(true);
        this.sound(kind);
        const more = puzzleBoard.left < before ? `${puzzleBoard.left} more to go.` : "Keep going.";
        update(more, kind === "flag" ? "Yes, that is a mine." : "Yes! The tick means that it is safe.");
      };
    });
  }

  /**
   * Says how an attempt went, with its proof on offer, and waits for the player to go on.
   * @template {string} Label
   * @param {Attempt} attempt
   * @param {Node | string} praise
   * @param {Label} onward
   * @param {Label | null} [another] A second way on.
   * @returns {Promise<Label>}
   */
  async conclude({ solved, fault }, praise, onward, another) {
    if (solved) {
      this.tell("right", "Solved", praise);
      const choice = await this.offer(/** @type {string} */ ("Why?"), another, onward);
      if (choice !== "Why?") return /** @type {Label} */ (choice);
    } else if (fault) {
      this.tell("wrong", "Not quite", fault.miss.text);
      if ((await this.offer("Skip", "Show why")) === "Skip") return onward;
    }
    await this.prove(onward);
    return onward;
  }

  /**
   * Steps through the proof of the puzzle that is shown.
   * @param {string} onward The button after its last step.
   */
  async prove(onward) {
    const { puzzleBoard } = this;
    const { proof } = puzzleBoard.puzzle;
    this.element.classList.add("wordy");
    for (let step = 0; step < proof.length; ) {
      puzzleBoard.showStep(step);
      const headline = proof.length > 1 ? `Step ${step + 1} of ${proof.length}` : "Why";
      const [{ words }, { rotation }] = [proof[step], puzzleBoard.board];
      this.tell("plain", headline, ...nodesOf(words, rotation));
      this.speak(textOf(words, rotation));
      const choice = await this.offer(step > 0 && "Back", step + 1 < proof.length ? "Next step" : onward);
      step += choice === "Back" ? -1 : 1;
    }
    this.element.classList.remove("wordy");
  }

  /**
   * Waits for something that the server may have to give, and asks again for as long as there is none.
   * @template Thing
   * @param {() => Promise<Thing | null | undefined>} take
   */
  async obtain(take, apology = "The puzzles kept on this device are used up. Your results are safe.") {
    for (;;) {
      const thing = await take();
      if (thing) return thing;
      this.present("cloud");
      this.tell("plain", "The server cannot be reached", apology);
      await this.offer("Try again");
    }
  }

  /** @param {number | null} minesLeft */
  #count(minesLeft) {
    this.#part(".counter").hidden = minesLeft === null;
    write(this.#part(".counter b"), minesLeft ?? "");
  }

  #sayStatus() {
    const parts = findAll(".words h2, .keys p:not([hidden]), .score", this.element);
    this.speak(...parts.map(({ textContent }) => textContent));
  }

  /** @param {HTMLElement[]} buttons What stands at the foot of the card. */
  showActions(...buttons) {
    const flagMode = this.#part(".flag-mode");
    flagMode.hidden = true;
    this.#part(".actions").replaceChildren(...buttons, flagMode);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, this.element);
  }
}

export const isTouchDevice = () => matchMedia("(pointer: coarse)").matches;

/** @param {boolean} inFlagMode */
export function describeMoves(inFlagMode) {
  if (inFlagMode)
    return isTouchDevice()
      ? "Flag mode is on, so a tap puts a flag."
      : "Flag mode is on, so a click puts a flag.";
  return isTouchDevice()
    ? "Tap a square to open it, or hold to flag it."
    : "Click a square to open it, or right-click to flag it.";
}

/**
 * A row of marks, such as the solves that a lesson still needs.
 * @param {number} filled
 * @param {number} count
 * @param {string} words
 * @param {"good" | "bad"} [kind]
 */
export function drawPips(filled, count, words, kind = "good") {
  const pips = Array.from({ length: count }, (_, at) => make("i", { className: at < filled ? kind : "" }));
  return make("span", { className: "pips" }, ...pips, make("span", { className: "unseen" }, ` ${words}`));
}
