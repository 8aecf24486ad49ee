/** @import {Client} from "../sync/client.js" */
import { backOff, Refusal, TemporaryFailure } from "../sync/client.js";
import { readParts } from "../sync/lines.js";
import { patched } from "./live.js";

/** How long the first event may take. A busy server is given more at each try, up to three times as much. */
const OPENING_MS = 4000;

/**
 * @typedef {object} StreamHandlers
 * @property {(state: any) => void} onState
 * @property {(trouble: string) => void} onTrouble Given nothing once the stream is back.
 * @property {(reason?: string) => void} onGone There is no reason if it went while the stream was closed.
 */

/** The event stream of a group or a race. It is opened again whenever it ends, fails or falls silent. */
export class Stream {
  /** @type {AbortController | undefined} */
  #request;
  #failures = 0;

  /**
   * @param {Client} client
   * @param {string} path
   * @param {StreamHandlers} handlers
   */
  constructor(client, path, handlers) {
    this.client = client;
    this.path = path;
    this.handlers = handlers;
  }

  get isOpen() {
    return !!this.#request;
  }

  close() {
    this.#request?.abort();
    this.#request = undefined;
  }

  /** Replaces any that is open. */
  async open() {
    this.close();
    const request = new AbortController();
    this.#request = request;
    const error = await this.#read(request).catch((error) => error);
    if (this.#request !== request) return;
    if (error instanceof Refusal && error.code === "not_found") return this.#end();
    if (this.#failures)
      this.handlers.onTrouble(error instanceof TemporaryFailure ? error.message : "Reconnecting…");
    await backOff(this.#failures++ - 1);
    if (this.#request === request) this.open();
  }

  /** @param {string} [reason] */
  #end(reason) {
    this.close();
    this.handlers.onGone(reason);
  }

  /**
   * An `EventSource` would not say why it was refused, nor which player the page is for.
   * @param {AbortController} request
   */
  async #read(request) {
    const giveUp = () => request.abort();
    let silence = setTimeout(giveUp, OPENING_MS * Math.min(3, this.#failures || 1));
    try {
      const response = await this.client.fetch("GET", `${this.path}/events?patches=true`, undefined, request);
      let state;
      for await (const { name, data } of readEvents(response)) {
        if (request.signal.aborted) return;
        if (name === "gone") return this.#end(JSON.parse(data).reason);
        state = patched(state, JSON.parse(data));
        clearTimeout(silence);
        silence = setTimeout(giveUp, 2 * state.beat_ms + 1000);
        if (this.#failures > 1) this.handlers.onTrouble("");
        this.#failures = 0;
        // Apart from the reading, so that a fault in drawing is reported, and not taken for the network's.
        queueMicrotask(this.handlers.onState.bind(null, state));
      }
    } finally {
      clearTimeout(silence);
      giveUp();
    }
  }
}

/** @param {Response} response Server-sent events as Minewise writes them, with one line of data each. */
async function* readEvents(response) {
  for await (const event of readParts(response, "\n\n")) {
    const [, name, data] = /^(?:event: (\w+)\n)?data: (.*)/s.exec(event) ?? [];
    if (data) yield { name, data };
  }
}
