/** @import {OpenedFile} from "#api" */
/** @import {Client} from "../sync/client.js" */
import { find, make, write } from "../lib/dom.js";
import { aboutFile, follow, isPosition, readFile } from "../sync/files.js";
import { SlowRequest } from "./slow-request.js";

/** Has a file or pasted text read, and tells what came of it beside the control that gave it. */
export class FileOpener {
  /** @type {((file: Blob) => void) | undefined} Imports a set of games whole, on a screen that offers it. */
  importSet;

  /**
   * @param {Client} client
   * @param {HTMLElement} element The markup of opener.html.
   */
  constructor(client, element) {
    this.client = client;
    this.element = element;
    this.request = new SlowRequest(find(".busy", element));
    this.request.onSlow = () => this.#reveal();
  }

  /**
   * Reads text from the analysis board, which stays on the screen if it is a position.
   * @param {string} text
   */
  paste(text) {
    if (text.trim()) this.open(new Blob([text]), { position: "true" });
    else this.#show({ refusal: "Paste or type a position first." });
  }

  /**
   * @param {Blob} file
   * @param {Record<string, string>} [query]
   */
  async open(file, query = {}) {
    // A set's list stays, for choosing again after a refusal or coming back from a review.
    const choices = query.game ? [...find(".choices", this.element).children] : [];
    this.#show({ choices });
    const { failure } = await this.request.run(async ({ signal }) =>
      this.#take(await readFile(this.client, file, query, signal), file, !!query.position),
    );
    if (failure) this.#show({ refusal: aboutFile(failure, file), choices });
  }

  /** @param {() => void} change To the page above, which could push what is being read off the screen. */
  keepInView(change) {
    const { top, bottom } = this.element.getBoundingClientRect();
    change();
    if (0 <= top && top < Math.min(bottom, innerHeight)) this.#reveal();
  }

  /** @type {(opened: OpenedFile, file: Blob, isPasted: boolean) => void} */
  #take(opened, file, isPasted) {
    const { games, path, warning } = opened;
    if (games.length) {
      const choices = games.map((game) => this.#offer(game, file));
      const onclick = () => this.importSet?.(file);
      if (this.importSet)
        choices.unshift(make("button", { className: "button primary", onclick }, "Import them all"));
      this.#show({ note: `This is a set of ${games.length} games. Choose one to review.`, choices });
    } else if (path && isPasted && isPosition(opened)) {
      location.assign(path);
      const onclick = () => find(".stage", document).scrollIntoView();
      const look = make("button", { className: "button to-board", onclick }, "See the board");
      this.#show({ note: warning || "Read as .mine text.", choices: [look] });
    } else if (path && warning && !isPosition(opened)) {
      // A game has no place to say how its board was read.
      this.#show({
        note: warning,
        choices: [make("a", { className: "button primary", href: path }, "Play it")],
      });
    } else follow(opened);
  }

  /** @type {(game: OpenedFile["games"][number], file: Blob) => HTMLElement} */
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
    const said = cause ? [make("p", { className: "fault" }, cause), ...sample] : [];
    find(".refusal", this.element).replaceChildren(...said);
    write(find(".note", this.element), note);
    const list = find(".choices", this.element);
    if (list.firstChild !== choices[0]) list.replaceChildren(...choices);
    if (refusal || note) this.#reveal();
  }

  #reveal() {
    this.element.scrollIntoView({ block: "nearest" });
  }
}
