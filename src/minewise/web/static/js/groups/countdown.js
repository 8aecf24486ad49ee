/** @import {Tone} from "../draw/sound.js" */
import { write } from "../lib/dom.js";

/** @type {Record<string, Tone[]>} */
export const COUNTDOWN_SOUNDS = { count: [[440, 0, 0.12, 0.1]], go: [[880, 0, 0.35, 0.1]] };

/** Counts down to a live race's start, by the server's clock. */
export class Countdown {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #zero = Infinity;

  /**
   * @param {HTMLElement} element
   * @param {(seconds: number) => void} [onCount] Called as each number appears, and with 0 at the start.
   */
  constructor(element, onCount) {
    this.element = element;
    this.onCount = onCount;
  }

  /** @param {number} leftMs As the server last said. News is never early, so the earliest answer is the best. */
  set(leftMs) {
    this.#zero = Math.min(this.#zero, performance.now() + leftMs);
    this.#tick();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #tick() {
    this.stop();
    const left = this.#zero - performance.now();
    const seconds = Math.max(0, Math.ceil(left / 1000));
    if (seconds) this.#timer = setTimeout(() => this.#tick(), (left % 1000) + 1);
    const text = `${seconds || "Go!"}`;
    if (this.element.textContent === text) return;
    write(this.element, text);
    this.element.dataset.beat = `${seconds % 2}`;
    this.onCount?.(seconds);
  }
}
