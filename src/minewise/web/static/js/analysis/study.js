/** @import {Settings} from "#api" */
/** @import {Notes} from "../draw/grid.js" */
/** @import {Client} from "../sync/client.js" */
/** @import {Answer} from "./answer.js" */
/** @import {Draft, Edge, Part} from "./draft.js" */
import { HintCard } from "../coach/hint-card.js";
import { SlowRequest } from "../coach/slow-request.js";
import { find, findAll, write } from "../lib/dom.js";
import { isSame } from "../lib/same.js";
import { drawAnswer } from "./answer.js";
import { Checker } from "./checker.js";
import { blankDraft, doubtsOf, isBlank, positionOf, sidesWith, withEdges } from "./draft.js";
import { findingsOf, hintOf, notesOf, splitAtEdges } from "./findings.js";
import { connectPainting } from "./painting.js";
import { connectSizes, drawSizes } from "./sizes.js";
import { Stage } from "./stage.js";

const MOST_UNDONE = 200;

/** A position beside its answer. Each edit is drawn at once, and the answer follows. */
export class Study {
  draft = blankDraft(1, 1, 0);
  /** @type {HTMLCanvasElement | undefined} */
  picture;
  /** @type {Answer} */
  answer = { analysis: {} };
  /** @type {(path: string) => void} Hears the address that holds the position. */
  onAddress = () => {};
  /** The draft that the answer is to. */
  #answered = this.draft;
  /** The draft as it was brought. Undo gives only a copy of it. */
  #brought = this.draft;
  /** @type {Draft[]} */
  #earlier = [];
  /** @type {boolean | undefined} Undefined until the player chooses. */
  #wantsOdds;
  /** Whether the questions began at a square, to which the focus then goes back. */
  #returnsToBoard = false;
  #root;
  #client;
  #stage;
  #checker;
  #proof;
  #request;

  /**
   * @param {HTMLElement} root
   * @param {Client} client
   * @param {Settings} settings
   */
  constructor(root, client, settings) {
    this.#root = root;
    this.#client = client;
    this.#stage = new Stage(find(".stage", root), settings, (side) => {
      this.edit(withEdges(this.draft, [side], this.draft.edges[side] === "wall" ? "cut" : "wall"));
      if (this.#checker.asked === side) this.ask(doubtsOf(this.draft)[0]);
    });
    const { board } = this.#stage;
    this.#checker = new Checker(find("#checker", root), this, settings);
    this.#proof = new HintCard(
      find(".advice", root),
      () => board.rotation,
      () => this.#drawStep(),
    );
    this.#request = new SlowRequest(find("#busy", root));
    this.#request.onSlow = () => this.#present({ analysis: {}, isAwaited: true });
    connectPainting(root, board, this);
    connectSizes(root, this);
    this.#connectButtons();
  }

  /**
   * @param {Draft} draft
   * @param {{picture?: HTMLCanvasElement, note?: string}} [source] What it was read from, and how.
   */
  open(draft, { picture, note = "" } = {}) {
    this.close();
    Object.assign(this, { draft, picture });
    this.#brought = draft;
    this.#root.hidden = false;
    find("#brushes", this.#root).hidden = draft.isSeen;
    find("#copy-picture", this.#root).hidden = !picture;
    write(find("#reading", this.#root), note);
    this.#stage.reset(picture);
    this.#present({ analysis: {}, isAwaited: true });
    this.#changed();
    this.#focus();
  }

  /** Lets go of the position and of its picture. */
  close() {
    this.#root.hidden = true;
    this.#request.cancel();
    this.#stage.reset();
    this.#checker.reset();
    [this.draft, this.picture] = [blankDraft(1, 1, 0), undefined];
    [this.#earlier, this.#wantsOdds] = [[], undefined];
  }

  /** @type {(draft: Draft, isSameStroke?: boolean) => void} One stroke of the mouse is undone at once. */
  edit(draft, isSameStroke = false) {
    if (isSame(draft, this.draft)) return;
    if (!isSameStroke) this.#earlier = [...this.#earlier, this.draft].slice(-MOST_UNDONE);
    this.#become(draft);
  }

  undo() {
    const draft = this.#earlier.pop();
    if (!draft) return;
    const reopened = doubtsOf(draft).find((part) => !doubtsOf(this.draft).includes(part));
    // A copy, since a request that is under way knows its draft by identity.
    this.#become({ ...draft });
    if (reopened !== undefined) this.ask(reopened);
  }

  /** @param {Part} [part] The square or edge to ask the player about. Left out to stop asking. */
  ask(part) {
    const [{ board }, card] = [this.#stage, find("#checker", this.#root)];
    const [isOnBoard, isInCard] = [board.element, card].map((place) =>
      place.contains(document.activeElement),
    );
    if (!isInCard) this.#returnsToBoard = isOnBoard;
    this.#checker.asked = part;
    this.#drawStep();
    if (typeof part === "number") board.placeCursor(part);
    if (part === undefined && this.#returnsToBoard) board.moveCursor(board.cursor, false);
    else this.#focus();
    if (part !== undefined && isOnBoard) card.scrollIntoView({ block: "nearest" });
  }

  /** Puts the focus on the question that is being asked, or else on the answer. */
  #focus() {
    const isAsking = this.#checker.asked !== undefined;
    (isAsking ? this.#checker.likeliest : find("#verdict", this.#root)).focus({ preventScroll: true });
  }

  get #withOdds() {
    const { analysis } = this.answer;
    return !!analysis.odds && (this.#wantsOdds ?? !findingsOf(analysis, this.draft).safe.length);
  }

  #connectButtons() {
    const root = this.#root;
    find("#undo", root).onclick = () => this.undo();
    addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
      const isTyping = target instanceof HTMLInputElement && target.type === "number";
      if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !isTyping) this.undo();
    });
    find("#odds", root).onclick = () => {
      this.#wantsOdds = !this.#withOdds;
      this.#draw();
    };
    find("#again", root).onclick = () => this.#changed();
    find("#check", root).onclick = () => this.ask(doubtsOf(this.draft)[0]);
    for (const button of findAll("#if-whole button", root))
      button.onclick = () => {
        const edge = /** @type {Edge} */ (button.getAttribute("value"));
        this.edit(withEdges(this.draft, sidesWith(this.draft, "unsure"), edge));
        this.#focus();
      };
  }

  /** @param {Draft} draft */
  #become(draft) {
    const isResized = draft.width !== this.draft.width || draft.cells.length !== this.draft.cells.length;
    this.draft = draft;
    // Otherwise the last answer stays for the moment that the next one takes, so that nothing flickers.
    if (isResized) this.#present({ analysis: {}, isAwaited: true });
    this.#changed();
  }

  #changed() {
    drawSizes(this.#root, this.draft);
    for (const button of findAll("#passing-on button", this.#root)) button.ariaDisabled = "true";
    this.#draw();
    if (!this.#request.running) this.#refresh();
    else if (this.#request.slow) this.#request.cancel();
  }

  /** Asks for the analysis, one request at a time, always ending on the latest edit. */
  async #refresh() {
    const { draft } = this;
    const position = positionOf(draft);
    const { answer, failure, cancelled } = await this.#request.run(async ({ signal }) => {
      const { path } = await this.#client.call("POST", "links/position", position, { signal });
      if (draft !== this.draft || signal.aborted) return null;
      this.onAddress(path);
      find("#share", this.#root).ariaDisabled = "false";
      if (isBlank(draft)) return {};
      return this.#client.call("POST", "analysis", { ...position, safe_first: true }, { signal });
    });
    if (this.#root.hidden) return;
    if (draft !== this.draft) return void this.#refresh();
    this.#present({ analysis: answer ?? {}, failure: cancelled ? "Cancelled." : failure });
    // A safe move that needs no doubt settled is shown first. Without one, the doubts are the way on.
    const [doubt] = doubtsOf(draft);
    const isUntouched = !this.#earlier.length && this.#checker.asked === undefined;
    if (answer && doubt !== undefined && isUntouched && !findingsOf(answer, draft).safe.length)
      this.ask(doubt);
    else if (isUntouched && draft === this.#brought && !isBlank(draft) && !scrollY)
      this.#stage.reveal(find("#answer", this.#root));
  }

  /** @param {Answer} answer */
  #present(answer) {
    [this.answer, this.#answered] = [answer, this.draft];
    find("#copy-picture", this.#root).ariaDisabled = `${!!(answer.isAwaited || answer.failure)}`;
    this.#proof.show(hintOf(answer.analysis, this.draft));
  }

  #drawStep() {
    if (this.#root.hidden) return;
    const { asked } = this.#checker;
    const argument = this.#draw();
    // A board must not move from under a brush.
    const isPainting = this.#earlier.length > 0 && !this.draft.isSeen && this.#proof.step < 1;
    const fault = this.answer.analysis.fault_square;
    const squares = fault ? [fault[1] * this.draft.width + fault[0]] : argument.map(([square]) => square);
    this.#stage.follow(asked !== undefined ? [asked] : isPainting ? [] : squares);
  }

  /** @returns {Notes} Those of the proof's step. */
  #draw() {
    const [{ draft, answer }, root, withOdds] = [this, this.#root, this.#withOdds];
    const { inView, beyond } = splitAtEdges(draft, (width) => this.#proof.notes(width));
    this.#stage.draw(draft, notesOf(answer.analysis, draft, inView, withOdds), beyond, this.#checker.asked);
    this.#checker.draw();
    drawAnswer(find("#answer", root), answer, this.#answered, {
      rotation: this.#stage.board.rotation,
      withOdds,
    });
    this.#drawTools();
    return inView;
  }

  #drawTools() {
    const [root, doubts] = [this.#root, doubtsOf(this.draft).length];
    find("#undo", root).ariaDisabled = `${!this.#earlier.length}`;
    // There are no odds while anything is in doubt, so the two buttons share a place.
    const odds = {
      hidden: doubts > 0,
      disabled: !this.answer.analysis.odds,
      ariaPressed: `${this.#withOdds}`,
    };
    Object.assign(find("#odds", root), odds);
    find("#check", root).hidden = !doubts;
    write(find("#check", root), `Check ${doubts}`);
  }
}
