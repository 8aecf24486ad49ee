import { find, make } from "../lib/dom.js";
import { explain } from "../sync/client.js";

const SLOW_MS = 400;
const TIMEOUT_MS = 60_000;
const TOO_SLOW = "The server took too long to answer.";

/**
 * How a request ended: with an answer, with a sentence on why it failed, or at the player's word. With none of
 * these, nobody wanted it any more.
 * @template Answer
 * @typedef {{answer?: Answer, failure?: string, cancelled?: boolean}} Outcome
 */

/** One kind of request. If it takes over a moment, it says so and offers Cancel. */
export class SlowRequest {
  /** Called when the request turns out to be slow. */
  onSlow = () => {};
  /** @type {{controller: AbortController, isWanted: () => boolean} | null} */
  #pending = null;
  #indicator;
  #options;

  /**
   * @param {HTMLElement} indicator What shows while it is slow. Its button cancels.
   * @param {{host?: Element, timeoutMs?: number}} [options] Where an indicator that is not yet in the page goes,
   *   and when to give up.
   */
  constructor(indicator, options = {}) {
    this.#indicator = indicator;
    this.#options = options;
    find("button", indicator).onclick = () => this.cancel();
  }

  get slow() {
    return !this.#indicator.hidden;
  }

  get running() {
    return !!this.#pending;
  }

  cancel() {
    this.#pending?.controller.abort({ cancelled: true });
  }

  /** Stops a slow request that is no longer wanted. A quick one costs the server less to finish than to stop. */
  dropIfStale() {
    if (this.slow && !this.#pending?.isWanted()) this.#pending?.controller.abort({});
  }

  /**
   * Makes the request, and drops any earlier run.
   * @template Answer
   * @param {(options: {signal: AbortSignal}) => Promise<Answer>} work
   * @param {() => boolean} [isWanted]
   * @returns {Promise<Outcome<Answer>>}
   */
  async run(work, isWanted = () => true) {
    this.#pending?.controller.abort({});
    const controller = new AbortController();
    const { signal } = controller;
    this.#pending = { controller, isWanted };
    const { timeoutMs } = this.#options;
    const timers = [setTimeout(() => this.#showSlow(), SLOW_MS)];
    if (timeoutMs) timers.push(setTimeout(() => controller.abort({ failure: TOO_SLOW }), timeoutMs));
    /** @type {Outcome<Answer>} */
    const outcome = await new Promise((resolve) => {
      signal.onabort = () => resolve(signal.reason);
      work({ signal }).then(
        (answer) => resolve({ answer }),
        (error) => resolve({ failure: explain(error) }),
      );
    });
    for (const timer of timers) clearTimeout(timer);
    if (this.#pending?.controller === controller) {
      this.#pending = null;
      this.#indicator.hidden = true;
      if (this.#options.host) this.#indicator.remove();
    }
    return isWanted() ? outcome : {};
  }

  #showSlow() {
    this.#indicator.hidden = false;
    this.#options.host?.append(this.#indicator);
    this.onSlow();
    this.dropIfStale();
  }
}

/**
 * A request whose indicator is a card, which floats at the top of the screen unless it is given a host.
 * @param {HTMLElement} root
 * @param {string} text
 * @param {{host?: Element, timeoutMs?: number}} [options]
 */
export function requestWithCard(root, text, { host, timeoutMs = TIMEOUT_MS } = {}) {
  host ??= root.querySelector("#jobs") ?? root.appendChild(make("div", { id: "jobs", role: "status" }));
  const parts = [make("span", {}, text), make("button", { className: "button" }, "Cancel")];
  const card = make("div", { className: "card job", hidden: true }, ...parts);
  const request = new SlowRequest(card, { host, timeoutMs });
  addEventListener("pagehide", () => request.cancel());
  return request;
}
