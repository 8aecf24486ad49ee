/** Imports replays into the history, in a dialog that shows how far it has come. */
/** @import {ImportProgress, RefusedFile} from "#api" */
/** @import {Client} from "../sync/client.js" */
/** @import {Found} from "./uploads.js" */
import { assetAt, loadSheet, make, write } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { explain, Refusal, TemporaryFailure } from "../sync/client.js";
import { checkSize } from "../sync/files.js";
import { readProgress } from "../sync/lines.js";
import { retry } from "../sync/retry.js";
import { fillForm, LONGEST_NAME, listFiles, planUploads } from "./uploads.js";
import { zoneParameters } from "./zone.js";

const MOST_MEGABYTES = 256;
const MOST_LISTED = 1000;
const RETRY_MS = 2000;
const COUNTS = /** @type {const} */ (["imported", "duplicates", "refused"]);
const LABELS = { imported: "Imported", duplicates: "Already here", refused: "Refused" };
const RESUME = "What was imported stays, and importing again adds the rest.";

/**
 * @param {Client} client
 * @param {(File | FileSystemEntry)[]} given
 */
export async function importReplays(client, given) {
  const dialog = new ImportDialog();
  const { signal } = dialog.stopper;
  try {
    const uploads = planUploads(await listFiles(given));
    const sizes = uploads.map((upload) => upload.reduce((total, { file }) => total + file.size + 1, 0));
    const total = sizes.reduce((sum, size) => sum + size, 0);
    for (const [index, upload] of uploads.entries()) {
      try {
        for await (const line of send(client, upload, signal)) {
          dialog.advance(line, sizes[index] / total);
          if (line.failure) return dialog.finish(`${line.failure} ${RESUME}`);
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const refusals = upload.map(({ name }) => ({ file: name, reason: error.message }));
        dialog.advance(
          { share: 1, imported: 0, duplicates: 0, corrected: 0, refused: upload.length, refusals },
          sizes[index] / total,
        );
      }
    }
    dialog.finish();
  } catch (error) {
    dialog.finish(`${signal.aborted ? "Stopped." : explain(error)} ${RESUME}`);
  }
}

/**
 * @param {Client} client
 * @param {Found[]} upload
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<ImportProgress>}
 */
async function* send(client, upload, signal) {
  const [{ name, file }] = upload;
  checkSize(file, MOST_MEGABYTES);
  const body = upload.length > 1 ? await fillForm(upload) : file;
  const query = new URLSearchParams({
    name: name.slice(-LONGEST_NAME),
    ...zoneParameters(),
    modified_ms: `${Math.max(0, file.lastModified)}`,
  });
  const response = await retry(() => client.fetch("POST", `replays?${query}`, body, { signal }), {
    firstWaitMs: RETRY_MS,
    onFailure(error) {
      if (!(error instanceof TemporaryFailure && error.code === "too_often")) throw error;
    },
  });
  if (response) yield* readProgress(response);
}

class ImportDialog {
  stopper = new AbortController();
  /** What the uploads that are done came to. */
  #done = { share: 0, imported: 0, duplicates: 0, corrected: 0, refused: 0 };
  #hasGames = false;
  #title = make("h2", { id: "import-title" }, "Importing replays…");
  #bar = make("div", { role: "progressbar", ariaLabel: "Import" });
  #counts = COUNTS.map(() => make("dd", {}, "0"));
  #refusals = make("ul", { className: "scrolls", ariaLabel: "Refused files", tabIndex: 0, hidden: true });
  #note = make("p", { role: "status" });
  #actions = make(
    "div",
    { className: "actions" },
    make("button", { className: "button", onclick: () => this.stopper.abort() }, "Stop"),
  );
  #element = make("dialog", { id: "importing" });

  constructor() {
    loadSheet(assetAt("css/history/importer.css"));
    const tiles = COUNTS.map((name, index) =>
      make("div", {}, make("dt", {}, LABELS[name]), this.#counts[index]),
    );
    this.#element.append(
      this.#title,
      this.#bar,
      make("dl", {}, ...tiles),
      this.#refusals,
      this.#note,
      this.#actions,
    );
    this.#element.setAttribute("aria-labelledby", this.#title.id);
    this.#element.onclose = () => {
      this.stopper.abort();
      this.#element.remove();
    };
    document.body.appendChild(this.#element).showModal();
  }

  /**
   * @param {Omit<ImportProgress, "failure">} line Of one upload.
   * @param {number} weight That upload's share of them all.
   */
  advance(line, weight) {
    const now = { ...this.#done, share: this.#done.share + line.share * weight };
    now.corrected += line.corrected;
    for (const [index, name] of COUNTS.entries()) {
      now[name] += line[name];
      write(this.#counts[index], now[name].toLocaleString("en"));
    }
    this.#bar.ariaValueNow = `${Math.round(100 * now.share)}`;
    this.#bar.style.setProperty("--done", `${100 * now.share}%`);
    this.#hasGames = now.imported + now.duplicates > 0;
    if (line.share === 1) this.#done = now;
    for (const refusal of line.refusals.slice(0, MOST_LISTED - this.#refusals.childElementCount))
      this.#list(refusal);
  }

  /** @param {string} [trouble] */
  finish(trouble) {
    write(this.#title, trouble ? "The import stopped" : `${counted(this.#done.imported, "replay")} imported`);
    const { corrected } = this.#done;
    const kept = corrected
      ? `The mode or the name was corrected in ${counted(corrected, "game")} that you already had.`
      : "Their best times are kept apart from those of games played here.";
    write(this.#note, trouble ?? (this.#hasGames ? kept : "No replay was found."));
    const onward = make(
      "a",
      { className: "button primary", href: "/statistics?of=imported&view=top" },
      "See your best",
    );
    const close = make("button", { className: "button", onclick: () => this.#element.close() }, "Close");
    this.#actions.replaceChildren(...(this.#hasGames ? [onward] : []), close);
    (this.#hasGames ? onward : close).focus();
  }

  /** @param {RefusedFile} refusal */
  #list({ file, reason }) {
    this.#refusals.hidden = false;
    this.#refusals.append(make("li", {}, make("b", { className: "fault" }, file), " ", reason));
  }
}
