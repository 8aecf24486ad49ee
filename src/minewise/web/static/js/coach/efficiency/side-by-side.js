/** @import {Comparison, ReplayFrames, Settings} from "#api" */
import { Rotation } from "../../draw/rotation.js";
import { Voice } from "../../draw/voice.js";
import { find, findAll, make, write } from "../../lib/dom.js";
import { clamp } from "../../lib/numbers.js";
import { rowsOf } from "../../lib/symbols.js";
import { Playhead } from "../replay-player.js";
import { Pane, placeArea } from "./pane.js";
import { Run } from "./run.js";

/** How long a click is shown. A place is for study, and the whole game for the general shape. */
const CLICK_MS = { place: 600, whole: 250 };
/** The time to find the place on the screen, before its first click. */
const LEAD_MS = 500;
/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };
const PLACE_CAVEAT = "Both start from the same position. The efficient way knows where the mines are.";

/** A dialog that plays a game and its efficient way click by click: the whole of it, or one costly place. */
export class SideBySide {
  /** 0 for the whole game, and otherwise a place's number. */
  #part = 0;
  #made = 0;
  /** The request for the next frame, or 0 while it is not playing. */
  #frame = 0;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Settings} settings
   * @param {ReplayFrames} film
   * @param {Comparison} comparison
   */
  constructor(dialog, settings, film, comparison) {
    this.dialog = dialog;
    this.settings = settings;
    this.film = film;
    this.comparison = comparison;
    this.voice = new Voice(find("[aria-live]", dialog));
    this.panes = findAll(".pane", dialog).map((root) => new Pane(root, settings, this.voice));
    this.slider = find("input[type=range]", dialog);
    this.zoom = find("#way-zoom", dialog);
    this.parts = [null, ...comparison.places].map((place, part) => {
      const button = make("button", { className: "button", onclick: () => this.#choose(part) });
      if (place) button.ariaLabel = `Place ${part}`;
      write(button, place ? part : "Whole game");
      return button;
    });
    find("#way-parts", dialog).replaceChildren(...this.parts);
    this.#listen();
  }

  /** @param {number} part */
  open(part) {
    if (!this.dialog.open) this.dialog.showModal();
    this.#choose(part);
    find(".run", this.dialog).focus({ preventScroll: true });
  }

  get #length() {
    return Math.max(...this.panes.map(({ run }) => run.length));
  }

  get #place() {
    return this.#part ? this.comparison.places[this.#part - 1] : undefined;
  }

  get #rotation() {
    const { rows } = this.film;
    return Rotation.of({ width: rows[0].length, height: rows.length }, this.settings);
  }

  #listen() {
    const { dialog, slider, zoom } = this;
    slider.oninput = () => this.#stopAt(slider.valueAsNumber);
    find(".earlier", dialog).onclick = () => this.#step(-1);
    find(".later", dialog).onclick = () => this.#step(1);
    find(".run", dialog).onclick = () => (this.#frame ? this.#step(0) : this.#play(0));
    find("#way-close", dialog).onclick = () => dialog.close();
    zoom.onclick = () => {
      zoom.ariaPressed = `${zoom.ariaPressed !== "true"}`;
      this.#layOut();
    };
    dialog.onclose = () => dialog.open || this.#stopAt(this.#made);
    dialog.onkeydown = (event) => {
      const { key, target, altKey, metaKey } = event;
      // The boards, the slider and the list of speeds have their own use for these keys.
      if (!(key in STEP_KEYS) || altKey || metaKey || !(target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      this.#step(STEP_KEYS[key]);
    };
    addEventListener("resize", () => dialog.open && this.#layOut());
  }

  /** @param {number} part */
  #choose(part) {
    this.#part = part;
    const [{ film, panes }, place] = [this, this.#place];
    const { first, end, way } = place ?? { ...this.comparison, first: 0 };
    const before = new Playhead(film.rows, film.frames);
    before.seek(first);
    const rows = rowsOf(before.cells.join(""), before.width);
    panes[0].load(new Run(rows, film.frames.slice(first, end)));
    panes[1].load(new Run(rows, way));
    for (const [index, button] of this.parts.entries()) button.ariaPressed = `${index === part}`;
    this.dialog.classList.toggle("at-place", !!place);
    this.slider.max = `${this.#length}`;
    this.#made = 0;
    this.#writeWords();
    this.#layOut();
    this.voice.say(`${this.#tellWhere()} ${find(".words p", this.dialog).textContent}`, "step");
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.#stopAt(0);
    else this.#play(LEAD_MS);
  }

  #writeWords() {
    const [{ dialog, comparison }, place] = [this, this.#place];
    write(find("#way-text", dialog), (place ?? comparison).text);
    write(find("#way-reasons", dialog), place?.reasons.map(({ text }) => text).join(" ") ?? "");
    write(find("#way-caveat", dialog), place ? PLACE_CAVEAT : comparison.caveat);
    const reasons = (place ? [place] : comparison.places).flatMap((each) => each.reasons);
    const lesson = reasons.find((reason) => reason.lesson)?.lesson;
    const link = { href: lesson?.path ?? "/train#course", textContent: lesson?.title, hidden: !lesson };
    Object.assign(find("#way-lesson", dialog), link);
  }

  #tellWhere() {
    if (!this.#place) return "The whole game.";
    const { row, rows, column, columns } = placeArea(this.#place.area, this.#rotation);
    return `Place ${this.#part}, from row ${row + 1}, column ${column + 1} to row ${row + rows}, column ${column + columns}.`;
  }

  #layOut() {
    const rotation = this.#rotation;
    this.dialog.classList.toggle(
      "stacked",
      !this.#place && rotation.columns > rotation.rows && innerHeight > innerWidth,
    );
    const areas = this.comparison.places.map(({ area }) => area);
    for (const pane of this.panes)
      this.zoom.hidden = !pane.layOut(
        rotation,
        areas,
        this.#place?.area ?? null,
        this.zoom.ariaPressed === "true",
      );
    this.#show(this.#made);
  }

  /** @param {number} leadMs The wait before the clock of the first click starts. */
  #play(leadMs) {
    const speed = find("select.speed", this.dialog);
    const clickMs = CLICK_MS[this.#place ? "place" : "whole"];
    let made = this.#made < this.#length ? this.#made : 0;
    let last = performance.now() + leadMs;
    const tick = () => {
      const now = Math.max(last, performance.now());
      // A tab that was hidden goes on from where it was.
      made += (Math.min(now - last, clickMs) * Number(speed.value)) / clickMs;
      last = now;
      if (made >= this.#length) return this.#step(Infinity);
      this.#frame = requestAnimationFrame(tick);
      if (Math.floor(made) !== this.#made) this.#show(Math.floor(made));
    };
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(tick);
    this.#show(made);
  }

  /** @param {number} clicks Stops this many clicks on, and says what happened there. */
  #step(clicks) {
    this.#stopAt(this.#made + clicks);
    this.voice.say(this.#tell(), "step");
  }

  /** @param {number} made */
  #stopAt(made) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#show(clamp(made, 0, this.#length));
    this.slider.ariaValueText = this.#tell();
  }

  #tell() {
    if (!this.#made) return "Before the first click.";
    return [`Click ${this.#made} of ${this.#length}.`, ...this.panes.map((pane) => pane.tell())].join(" ");
  }

  /** @param {number} made */
  #show(made) {
    this.#made = made;
    this.slider.value = `${made}`;
    find(".run", this.dialog).ariaPressed = `${!!this.#frame}`;
    for (const pane of this.panes) pane.show(made);
  }
}
