import { find, make, write } from "../../lib/dom.js";
import { percent } from "../../lib/numbers.js";
import { countUntil } from "./search.js";

/** @type {(progress: number[], clock: number) => number} */
const solvedAt = (progress, clock) => countUntil(progress.length, (index) => progress[index], clock);

/** Solved 3BV against time, beside the player's best. The scrubber lies over it. */
export class ProgressChart {
  /**
   * @param {HTMLElement} root
   * @param {{progress: number[], bbbv: number}} replay `progress` holds the clock at which each unit was solved.
   * @param {number[] | null} best The same, of another game.
   * @param {number} duration
   */
  constructor(root, { progress, bbbv }, best, duration) {
    this.root = root;
    this.progress = progress;
    this.bbbv = bbbv;
    this.best = best;
    this.duration = duration || 1;
    const top = Math.max(1, progress.length, solvedAt(best ?? [], duration));
    /** @param {number[]} clocks */
    const line = (clocks) => {
      const shown = clocks.slice(0, solvedAt(clocks, duration));
      const steps = shown.map(
        (clock, index) => `H${(100 * clock) / this.duration}V${100 - (100 * (index + 1)) / top}`,
      );
      return `M0 100${steps.join("")}${clocks === progress || shown.length < clocks.length ? "H100" : ""}`;
    };
    find(".chart .area", root).setAttribute("d", `${line(progress)}V100z`);
    find(".chart .ours", root).setAttribute("d", line(progress));
    if (best) find(".chart .best", root).setAttribute("d", line(best));
    find(".readout .best", root).hidden = !best;
    const isBeaten = progress.length === bbbv && duration < (best?.at(-1) ?? 0);
    write(find(".readout .best span", root), isBeaten ? "Next best" : "Best game");
  }

  /** @param {number} clock */
  draw(clock) {
    const { root, best, progress } = this;
    find(".chart", root).style.setProperty("--played", `${(100 * clock) / this.duration}%`);
    write(find(".readout .ours b", root), percent(solvedAt(progress, clock) / (this.bbbv || 1)));
    if (best) write(find(".readout .best b", root), percent(solvedAt(best, clock) / (best.length || 1)));
  }

  /** @param {{clock: number, kind: string}[]} marks */
  mark(marks) {
    const elements = marks.map(({ clock, kind }) => {
      const mark = make("i", { className: kind });
      mark.style.left = `${(100 * clock) / this.duration}%`;
      return mark;
    });
    find(".marks", this.root).replaceChildren(...elements);
  }
}
