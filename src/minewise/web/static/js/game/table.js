/** @import {GameView, MoveKind} from "../lib/types.js" */
/** @import {Link} from "../sync/link.js" */
/** @import {Parcel} from "../sync/outbox.js" */
import { backOff, newId, Refusal } from "../sync/link.js";
import { holdsPlay, Outbox } from "../sync/outbox.js";
import { Session } from "./session.js";

/** @typedef {{code: string, message: string}} Obstacle Why the game on the table cannot be played. */

const TAKEN_OVER = { code: "taken_over", message: "" };

/** Which game this tab is playing: starting, resuming, undoing a restart, and yielding to other tabs. */
export class Table {
  /** @type {(move?: {kind: MoveKind, square?: number}) => void} */
  onChange = () => {};
  /** @type {(text: string, undo?: () => void) => void} */
  onNotice = () => {};
  /** @type {Obstacle | null} */
  obstacle = null;
  #tab = newId();
  #tabs;

  /**
   * @param {Link} link
   * @param {GameView} blank What a new game looks like, so that starting one waits for nothing.
   */
  constructor(link, blank) {
    this.link = link;
    this.blank = blank;
    this.outbox = new Outbox(link);
    this.session = new Session(blank, this.#tab, this.outbox);
    this.session.release();
    this.outbox.onAnswer = (parcel, view) => parcel === this.session.parcel && this.session.adopt(view);
    this.outbox.onRefusal = (parcel, refusal) => this.#refused(parcel, refusal);
    this.#tabs = new BroadcastChannel(link.prefix);
    this.#tabs.onmessage = ({ data }) => {
      if (data === location.pathname && this.session.playable) this.#block(TAKEN_OVER);
    };
  }

  /**
   * Takes up the unfinished game of this kind, or starts one.
   * @param {boolean} waiting Whether the server knew of one when it made the page.
   */
  async sitDown(waiting) {
    if (waiting || this.outbox.queue.length) await this.reload();
    else this.#start();
    this.#tellOfLoss(this.link.recall("refused"));
    this.link.keep("refused");
  }

  /**
   * Loads the server's game and becomes its writer. The new tab id voids any request still under way.
   * @param {string} [id] Left out for whichever game of this kind is waiting.
   * @returns {Promise<void>}
   */
  async reload(id) {
    this.session.release();
    this.#tab = newId();
    const body = { tab: this.#tab, setup: this.blank.setup };
    for (let failures = 0; ; failures++) {
      await this.outbox.send();
      try {
        const view = await this.link.call(id ? "PUT" : "POST", `games/${id ?? "resume"}`, body);
        if (this.session.active) return;
        this.outbox.onBehind(false);
        // A new game elsewhere, as yet unplayed, has displaced this one.
        if (!view) return this.session.view.clicks ? this.reload(this.session.view.id) : this.#start();
        this.#seat(new Session(view, this.#tab, this.outbox));
        if (view.dealing) this.outbox.put(this.session.parcel);
        return;
      } catch (error) {
        if (error instanceof Refusal) return this.#block(error);
        this.outbox.onBehind(true, error);
        await backOff(failures);
      }
    }
  }

  restart() {
    const old = this.session;
    // A game that this tab does not hold is not this tab's to throw away.
    if (!old.active && this.obstacle?.code !== "no_board") return;
    if (old.active && !old.board.clicks && !old.view.retry_of) return old.move("resume");
    const underWay = old.active && old.board.status === "playing" && old.board.clicks > 0;
    const wasPaused = old.board.paused;
    old.onChange = () => {};
    if (underWay) old.move("pause");
    this.#start();
    if (!underWay || !old.view.clicks) return;
    this.onNotice(old.view.scene?.restart_cost ?? "New game started.", () => {
      this.#leave();
      old.claim();
      this.#seat(old);
      if (!wasPaused) old.move("resume");
    });
  }

  /** Plays the finished board again, for practice. */
  retry() {
    const { id, layout, setup } = this.session.view;
    // Only the server knows where a no-guess board must start.
    this.#start({ setup, layout: setup.no_guess ? null : layout, retry_of: id });
  }

  /** Takes back the open that is waiting for its deal. The marks stay. */
  async cancelDeal() {
    const { parcel, view } = this.session;
    this.outbox.drop(parcel);
    await this.reload(view.id);
    for (const { kind, x = 0, y = 0 } of parcel.moves) {
      if (["flag", "question", "unmark"].includes(kind)) this.session.move(kind, y * view.width + x);
    }
  }

  /** @param {Partial<GameView>} [known] */
  #start(known) {
    this.#leave();
    const session = new Session({ ...this.blank, id: newId(), ...known }, this.#tab, this.outbox);
    session.claim();
    this.#seat(session);
  }

  #leave() {
    const { parcel, view } = this.session;
    // Nobody wants the board that is still being dealt.
    if (view.dealing) this.outbox.drop(parcel);
    this.session.release();
  }

  /** @param {Session} session */
  #seat(session) {
    this.session = session;
    this.obstacle = null;
    session.onChange = (move) => this.onChange(move);
    this.#tabs.postMessage(location.pathname);
    this.onChange();
  }

  /** @param {Obstacle} obstacle */
  #block(obstacle) {
    this.session.release();
    this.obstacle = obstacle;
    this.onChange();
  }

  /**
   * @param {Parcel} parcel
   * @param {Refusal} refusal
   */
  #refused(parcel, refusal) {
    const current = parcel === this.session.parcel;
    if (current && (parcel.claim || ["taken_over", "no_board"].includes(refusal.code))) {
      this.#block(refusal);
    } else if (current) {
      this.onNotice(`${refusal.message} This is the game as it was last saved.`);
      this.reload();
    } else if (holdsPlay(parcel)) {
      this.#tellOfLoss(refusal.message);
    }
  }

  /** @param {string | null} cause */
  #tellOfLoss(cause) {
    if (cause) this.onNotice(`Some earlier moves could not be saved. ${cause}`);
  }
}
