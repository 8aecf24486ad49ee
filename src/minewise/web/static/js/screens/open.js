/** Opens a file, or follows a challenge link. */
import { openFile } from "../coach/files.js";
import { find, write } from "../lib/dom.js";
import { link } from "./hub.js";

/** @param {File} [file] */
function open(file) {
  if (!file) return;
  write(find("#trouble"), "");
  find("#reading").hidden = false;
  openFile(link, file, (text) => {
    find("#reading").hidden = true;
    write(find("#trouble"), text);
  });
}

const follow = () =>
  location.hash && location.replace(`/board/${encodeURIComponent(location.hash.slice(1))}`);
follow();
addEventListener("hashchange", follow);

const picker = /** @type {HTMLInputElement} */ (find("[type=file]"));
picker.addEventListener("change", () => {
  open(picker.files?.[0]);
  picker.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});
