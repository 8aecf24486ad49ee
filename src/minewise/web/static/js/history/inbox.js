/** @import {Client} from "../sync/client.js" */
/** @import {SettingsStore} from "../sync/settings.js" */
import { importExport } from "../account/transfer.js";
import { FileOpener } from "../coach/file-opener.js";
import { assetAt, loadSheet, make } from "../lib/dom.js";
import { explain } from "../sync/client.js";
import { importReplays } from "./importer.js";
import { kindOf } from "./uploads.js";

/** @type {(client: Client, settings: SettingsStore) => Promise<Inbox>} */
export async function openInbox(client, settings) {
  await loadSheet(assetAt("css/coach/opener.css"));
  return new Inbox(client, settings);
}

/** The place where files arrive, on any page. It sends each to the right place. */
export class Inbox {
  /**
   * @param {Client} client
   * @param {SettingsStore} settings
   */
  constructor(client, settings) {
    this.client = client;
    this.settings = settings;
    this.opener = new FileOpener(client, (set) => this.importReplays([set]));
  }

  /**
   * A folder, a zip or several files are imported as replays, an export is offered, and anything else is opened.
   * @param {File[]} files
   * @param {FileSystemEntry[]} [entries] The same files, where a folder may be among them.
   */
  async take(files, entries = []) {
    const [first] = files;
    const arePictures = files.every(({ type }) => type.startsWith("image/"));
    const isMany = (files.length > 1 && !arePictures) || entries.some((entry) => entry.isDirectory);
    const kind = isMany ? "replays" : await kindOf(first);
    if (kind === "replays") this.importReplays(entries.length ? entries : files);
    else if (kind === "export") this.#offerExport(first);
    else this.opener.open(first);
  }

  /** @param {(File | FileSystemEntry)[]} given */
  importReplays(given) {
    this.opener.close();
    importReplays(this.client, given);
  }

  /** @param {File} file It is not imported unasked, since it may be someone else's, and there is no undoing it. */
  #offerExport(file) {
    const { opener } = this;
    const onclick = async () => {
      try {
        const note = await importExport(this.client, this.settings, file, (note) => opener.tell({ note }));
        const onward = make("a", { className: "button primary", href: "/statistics" }, "See your games");
        opener.tell({ note, choices: [onward] });
      } catch (error) {
        opener.tell({ refusal: `${file.name}: ${explain(error)}` });
      }
    };
    opener.tell({
      note: `${file.name} looks like an export. Importing it adds its games, progress and settings to yours.`,
      choices: [make("button", { className: "button primary", onclick }, "Import it")],
    });
  }
}
