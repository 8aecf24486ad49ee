import { afterDrawing } from "../lib/dom.js";

/** A live region. It speaks once the page has drawn, and texts that are said together are read together. */
export class Voice {
  /** @type {Map<string, string>} */
  #unsaid = new Map();

  /** @param {HTMLElement} region */
  constructor(region) {
    this.region = region;
  }

  /**
   * @param {string} text
   * @param {string} [topic] Of the texts on one topic, only the last is read.
   */
  say(text, topic = text) {
    if (!this.#unsaid.size) afterDrawing().then(() => this.#speak());
    this.#unsaid.set(topic, text);
  }

  #speak() {
    const text = [...this.#unsaid.values()].filter(Boolean).join(" ");
    this.#unsaid.clear();
    // A live region ignores text that it already holds.
    this.region.textContent = text && this.region.textContent === text ? `${text}\u00a0` : text;
  }
}
