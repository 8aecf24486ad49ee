/** The brief motion at the end of a game. It takes no input, and a new game cuts it short. */
import { assetAt, find, loadSheet, make } from "../../lib/dom.js";

const COUNT_MS = 500;
const SPARKS = 28;

const isStill = () => matchMedia("(prefers-reduced-motion)").matches;

/**
 * @param {HTMLElement} root
 * @param {string} status
 * @param {Element} square Where the game ended.
 */
export function ring(root, status, square) {
  const wave = find("#wave", root);
  const [box, at] = [wave.getBoundingClientRect(), square.getBoundingClientRect()];
  addMoving(wave, status, `--x:${at.x + at.width / 2 - box.x}px;--y:${at.y + at.height / 2 - box.y}px`);
}

/** @param {HTMLElement} root */
export function throwSparks(root) {
  const wave = find("#wave", root);
  const { clientWidth, clientHeight } = wave;
  for (let spark = 0; spark < SPARKS; spark++) {
    const [dx, dy] = [(spark / SPARKS - 0.5) * clientWidth, -(0.3 + 0.7 * Math.random()) * clientHeight];
    addMoving(wave, "spark", `--dx:${dx}px;--dy:${dy}px;--turn:${Math.random()}`);
  }
}

/**
 * @param {HTMLElement} figure
 * @param {number} ms
 * @param {(ms: number) => string} show
 */
export function countUp(figure, ms, show, began = performance.now()) {
  const share = (performance.now() - began) / COUNT_MS;
  if (share >= 1 || isStill() || !figure.closest("[open]")) return figure.removeAttribute("data-count");
  figure.dataset.count = show(Math.round(ms * (1 - (1 - share) ** 3)));
  requestAnimationFrame(() => countUp(figure, ms, show, began));
}

/** @type {(wave: HTMLElement, className: string, terms: string) => void} */
function addMoving(wave, className, terms) {
  if (isStill()) return;
  loadSheet(assetAt("css/ending.css"));
  const part = wave.appendChild(make("i", { className, onanimationend: () => part.remove() }));
  part.style.cssText = terms;
}
