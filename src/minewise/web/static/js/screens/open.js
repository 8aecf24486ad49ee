/** Opens a file, imports replays, or follows a challenge link. */
/** @import {Screen} from "./types.js" */
import { FileOpener } from "../coach/file-opener.js";
import { importDropped } from "../history/dropped.js";
import { importReplays } from "../history/importer.js";
import { find } from "../lib/dom.js";

/** @type {Screen} */
export default function openScreen(root, { client }) {
  const fileOpener = new FileOpener(client, find(".opener", root));

  /** @param {File} [file] */
  const open = (file) =>
    file && (/\.zip$/i.test(file.name) ? importReplays(client, [file]) : fileOpener.open(file));
  fileOpener.importSet = (file) =>
    importReplays(client, [file instanceof File ? file : new File([file], "set")]);

  const follow = () =>
    location.hash && location.replace(`/board/${encodeURIComponent(location.hash.slice(1))}`);
  follow();
  addEventListener("hashchange", follow);

  for (const picker of root.querySelectorAll("input"))
    picker.onchange = () => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      if (!picker.closest("#import")) open(files[0]);
      else if (files.length) importReplays(client, files);
    };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const entries = [...(event.dataTransfer?.items ?? [])].map((item) => item.webkitGetAsEntry());
    // A set of games is listed here, to choose from or to import.
    if (!importDropped(client, entries, /\.zip$/i)) open(event.dataTransfer?.files[0]);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text) fileOpener.open(new Blob([text]));
  });
}
