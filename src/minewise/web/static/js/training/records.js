/** A player's standing, and their results on the way to the server. Both are kept for when it is away. */
/** @import {Course, ResultsRequest, Standing} from "#api" */
/** @import {Client} from "../sync/client.js" */
import { backOff, newId, Refusal } from "../sync/client.js";

/** @typedef {ResultsRequest["results"][number]} Result */
/** @typedef {{at: number, result: Result}} Unsent */
/** @template Kind @typedef {Kind extends unknown ? Omit<Kind, "id"> : never} WithoutId */

/** A key for each, so that two tabs cannot overwrite each other's. */
const UNSENT = "training:unsent:";
const MOST_IN_A_REQUEST = 100;

export class Records {
  onChange = () => {};
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #isRetrying = false;

  /** @param {Client} client */
  constructor(client) {
    this.client = client;
    /** @type {Standing | null} */
    this.standing = client.readLocal("training:standing");
    /** @type {Unsent[]} */
    this.unsent = client.readAllLocal(UNSENT).sort((a, b) => a.at - b.at);
    addEventListener("online", () => this.sync());
  }

  /** The lessons and the Guide's exercises that are passed, and the best sprint, sent or not. */
  get achieved() {
    const results = this.unsent.map(({ result }) => result);
    const { lessons = [], exercises = [], best_sprint: best = 0 } = this.standing ?? {};
    return {
      lessons: new Set([...lessons, ...results.flatMap((one) => ("lesson" in one ? one.lesson : []))]),
      exercises: new Set([
        ...exercises,
        ...results.flatMap((one) => ("exercise" in one ? one.exercise : [])),
      ]),
      bestSprint: Math.max(best, ...results.map((one) => ("score" in one ? one.score : 0))),
    };
  }

  /**
   * @param {WithoutId<Result>} fields
   * @returns {Promise<boolean>} Whether the server has it.
   */
  add(fields) {
    const unsent = { at: Date.now(), result: { ...fields, id: newId() } };
    this.unsent.push(unsent);
    this.client.writeLocal(UNSENT + unsent.result.id, unsent);
    return this.sync();
  }

  /** Sends what is unsent, and fetches the standing. False if the server cannot be reached. */
  async sync() {
    const isCurrent = await this.#inTurn(async () => {
      if (!this.unsent.length) this.#keep(await this.client.call("GET", "training"));
      while (this.unsent.length) await this.#sendSome();
    });
    if (!isCurrent) this.#retry();
    return isCurrent;
  }

  /**
   * Has the server look for mistakes in one game, or else in each that it has not yet studied.
   * @param {string} [game]
   */
  async study(game) {
    const once = () =>
      this.#inTurn(async () => this.#keep(await this.client.call("POST", "training/study", { game })));
    if (game) return once();
    while (this.standing?.unstudied_games) if (!(await once())) return false;
    return true;
  }

  /** @returns {Promise<Course | null>} Null if this browser has never had it, and cannot get it. */
  async readCourse() {
    const fresh = this.client.call("GET", "training/course").then(
      (course) => {
        this.client.writeLocal("training:course", course);
        return course;
      },
      () => null,
    );
    return this.client.readLocal("training:course") ?? fresh;
  }

  /** A server that comes back raises no `online` event. */
  async #retry() {
    if (this.#isRetrying) return;
    this.#isRetrying = true;
    for (let failures = 0; this.unsent.length; failures++) {
      await backOff(failures);
      if (this.unsent.length) await this.sync();
    }
    this.#isRetrying = false;
  }

  async #sendSome() {
    const results = this.unsent.slice(0, MOST_IN_A_REQUEST).map(({ result }) => result);
    const standing = await this.client.call("POST", "training/results", { results }).catch((error) => {
      // Results that will never be taken must not hold up later ones.
      if (error instanceof Refusal) return this.standing;
      throw error;
    });
    this.unsent.splice(0, results.length);
    for (const { id } of results) this.client.writeLocal(UNSENT + id);
    this.#keep(standing);
  }

  /** @param {Standing} standing */
  #keep(standing) {
    this.standing = standing;
    this.client.writeLocal("training:standing", standing);
    this.onChange();
  }

  /**
   * One request at a time, so that an older answer cannot replace a newer.
   * @param {() => Promise<void>} work
   */
  #inTurn(work) {
    const done = this.#turn.then(work).then(
      () => true,
      () => false,
    );
    this.#turn = done;
    return done;
  }
}
