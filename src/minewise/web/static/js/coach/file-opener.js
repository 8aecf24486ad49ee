/** @import {OpenedFile} from "#api" */
/** @import {Client} from "../sync/client.js" */
import { make, write } from "../lib/dom.js";
import { explain } from "../sync/client.js";
import { follow, isPosition, readFile } from "../sync/files.js";
import { cutOutBoard, packPicture } from "./picture.js";
import { SlowRequest } from "./slow-request.js";

/** @typedef {Blob & {name?: string}} Given A file, or pasted text. */

/**
 * Has a file or pasted text read, and goes where it leads. A wait, a refusal or a choice is shown in a dialog, or
 * under the box that the text was typed in. Only the latest thing given is followed.
 */
export class FileOpener {
  /** @type {(opened: OpenedFile, picture?: HTMLCanvasElement) => void} */
  onPosition = (opened, picture) => follow(opened, picture && packPicture(picture));
  #cancel = make("button", { className: "button" }, "Cancel");
  #busy = make("div", { className: "job spread", hidden: true }, make("b", {}, "Reading…"), this.#cancel);
  #refusal = make("div", { className: "refusal", role: "alert" });
  #note = make("p", { role: "status" });
  #choices = make("div", { className: "choices scrolls" });
  #element = make("div", { id: "opener" }, this.#busy, this.#refusal, this.#note, this.#choices);
  #close = make("button", { className: "button", onclick: () => this.close() }, "Close");
  #dialog = make("dialog", { id: "opening", ariaLabel: "Opening a file" }, this.#element, this.#close);
  #request = new SlowRequest(this.#busy);
  #client;
  #importSet;

  /**
   * @param {Client} client
   * @param {(file: File) => void} importSet Imports a set of games whole.
   */
  constructor(client, importSet) {
    this.#client = client;
    this.#importSet = importSet;
    this.#request.onSlow = () => this.#reveal();
    this.#cancel.onclick = () => this.close();
    this.#dialog.oncancel = () => this.close();
    // A dialog that has just opened is read out by its description, and not by its alert.
    this.#dialog.setAttribute("aria-describedby", this.#element.id);
  }

  /**
   * @param {Given} file
   * @param {Record<string, string>} [query]
   * @param {HTMLElement} [host] Where to tell of it, if not in the dialog.
   */
  async open(file, query = {}, host = this.#dialog) {
    // A set's list stays, for choosing again after a refusal or coming back from a review.
    const choices = query.game ? [...this.#choices.children] : [];
    if (!query.game) this.close();
    if (this.#element.parentElement !== host) host.prepend(this.#element);
    const { answer, failure } = await this.#request.run(async ({ signal }) => {
      const opened = await readFile(this.#client, file, query, signal);
      return { opened, picture: opened.sighting ? await cutOutBoard(file, opened.sighting) : undefined };
    });
    /** @param {string} cause */
    const refuse = (cause) => this.#show({ refusal: file.name ? `${file.name}: ${cause}` : cause, choices });
    try {
      if (answer) this.#take(answer.opened, file, answer.picture);
      else if (failure) refuse(failure);
    } catch (error) {
      refuse(explain(error));
    }
  }

  /**
   * Says something of a file that the server is not asked to read.
   * @param {{refusal?: string, note?: string, choices?: Element[]}} what
   * @param {HTMLElement} [host]
   */
  tell(what, host = this.#dialog) {
    this.#request.cancel();
    if (this.#element.parentElement !== host) host.prepend(this.#element);
    this.#show(what);
  }

  /** Drops the file that is being read, and whatever was said of the last. */
  close() {
    this.#request.cancel();
    this.#show({});
    this.#dialog.close();
    this.#dialog.remove();
  }

  /** @type {(opened: OpenedFile, file: Given, picture?: HTMLCanvasElement) => void} */
  #take(opened, file, picture) {
    const { games, path, warning } = opened;
    if (games.length) {
      const onclick = () => {
        this.close();
        this.#importSet(file instanceof File ? file : new File([file], "set"));
      };
      const all = make("button", { className: "button primary", onclick }, "Import them all");
      const choices = [all, ...games.map((game) => this.#offer(game, file))];
      this.#show({ note: `This is a set of ${games.length} games. Choose one to review.`, choices });
    } else if (isPosition(opened)) {
      this.close();
      this.onPosition(opened, picture);
    } else if (path && warning) {
      // A game has no place to say how its board was read.
      const play = make("a", { className: "button primary", href: path }, "Play it");
      this.#show({ note: warning, choices: [play] });
    } else {
      follow(opened);
      if (!this.#choices.firstChild) this.close();
    }
  }

  /** @type {(game: OpenedFile["games"][number], file: Given) => HTMLElement} */
  #offer({ number, summary, outcome }, file) {
    const onclick = () => this.open(file, { game: `${number}` });
    const properties = { className: `button listed ${outcome ?? ""}`, disabled: !outcome, onclick };
    return make("button", properties, make("b", {}, `Game ${number}`), " ", make("span", {}, summary));
  }

  /** @param {{refusal?: string, note?: string, choices?: Element[]}} what */
  #show({ refusal = "", note = "", choices = [] }) {
    const [cause, example = ""] = refusal.split("\n\n");
    const [lead, ...rows] = example.split("\n");
    const sample = example ? [make("small", {}, lead), make("pre", {}, rows.join("\n"))] : [];
    this.#refusal.replaceChildren(...(cause ? [make("p", { className: "fault" }, cause), ...sample] : []));
    write(this.#note, note);
    if (this.#choices.firstChild !== choices[0]) this.#choices.replaceChildren(...choices);
    if (refusal || note) this.#reveal();
  }

  #reveal() {
    const dialog = this.#dialog;
    this.#close.hidden = this.#request.slow;
    if (this.#element.parentElement !== dialog) this.#element.scrollIntoView({ block: "nearest" });
    else if (!dialog.open) document.body.appendChild(dialog).showModal();
    else if (!dialog.contains(document.activeElement) || document.activeElement === this.#cancel)
      this.#close.focus();
  }
}
