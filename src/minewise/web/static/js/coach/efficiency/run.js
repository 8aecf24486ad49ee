/** @import {Frame} from "#api" */
/** @import {Note, Notes} from "../../draw/grid.js" */
import { counted } from "../../lib/numbers.js";
import { isOpen } from "../../lib/symbols.js";
import { Playhead } from "../replay-player.js";

/** @typedef {Pick<Frame, "kind" | "square" | "changes">} Step */

/** @type {Record<string, Note>} */
const NOTES = {
  open: { name: "click-open", words: "clicked" },
  chord: { name: "click-chord", words: "pressed to open the squares around it" },
  wasted: { name: "click-wasted", words: "clicked for nothing" },
  mark: { name: "click-mark", words: "marked" },
};

/** @type {Record<string, string>} */
const MARKS = { flag: "Places a flag.", question: "Places a question mark.", unmark: "Takes a mark off." };

/** Some moves, counted in clicks. A pause or a scan is no click, and passes with the click before it. */
export class Run {
  made = 0;

  /**
   * @param {string[]} rows The board before the first move.
   * @param {Step[]} steps
   */
  constructor(rows, steps) {
    this.playhead = new Playhead(rows, steps);
    const { width } = this.playhead;
    this.clicks = steps.flatMap(({ kind, square, changes }, index) =>
      square && kind !== "scan" ? { index, kind, square: square[1] * width + square[0], changes } : [],
    );
  }

  get length() {
    return this.clicks.length;
  }

  /** The click that has just been made. There is none at the start, or once the other run goes on alone. */
  get latest() {
    return this.made > 0 && this.made <= this.length ? this.clicks[this.made - 1] : undefined;
  }

  /** @param {number} made It may pass the end, since the other run can be longer. */
  seek(made) {
    this.made = made;
    this.playhead.seek(this.clicks[made]?.index ?? this.playhead.length);
  }

  /** What the latest click did. */
  describe() {
    if (!this.latest) return this.made < this.length ? "" : `Done in ${counted(this.length, "click")}.`;
    const { kind, changes } = this.latest;
    if (!changes.length) return "Changes nothing.";
    if (kind in MARKS) return MARKS[kind];
    const opened = changes.filter(([, symbol]) => isOpen(symbol)).length;
    if (!opened) return "Hits a mine.";
    return kind === "chord" ? `Opens ${opened} by a number.` : `Opens ${counted(opened, "square")}.`;
  }

  /** @type {(withTrail: boolean) => Notes} Rings for the latest click, or for all so far: one to a square. */
  notes(withTrail) {
    const { latest } = this;
    const shown = withTrail ? this.clicks.slice(0, this.made) : latest ? [latest] : [];
    /** @type {Map<number, Note>} */
    const rings = new Map();
    for (const click of shown) {
      const { kind, square, changes } = click;
      // A click that did something is not hidden by a wasted one, once that has passed.
      if (changes.length) rings.set(square, NOTES[kind] ?? NOTES.mark);
      else if (click === latest || !rings.has(square)) rings.set(square, NOTES.wasted);
    }
    /** @type {Notes} */
    const last = latest ? [[latest.square, { name: "click-latest", words: "latest click" }]] : [];
    return [...rings, ...last];
  }
}
