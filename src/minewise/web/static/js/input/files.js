/** The three ways in which a player hands the page some files. */

/** @param {(files: File[], entries: FileSystemEntry[]) => unknown} take A folder can be listed only by its entry. */
export function onDroppedFiles(take) {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const { files = [], items = [] } = event.dataTransfer ?? {};
    if (!files.length) return;
    event.preventDefault();
    take(
      [...files],
      [...items].flatMap((item) => item.webkitGetAsEntry() ?? []),
    );
  });
}

/** @param {string} [text] A spreadsheet copies its cells as text, and as a picture that is not wanted. */
export const areCells = (text = "") => text.includes("\t");

/** @param {(files: File[]) => unknown} take */
export function onPastedFiles(take) {
  addEventListener("paste", (event) => {
    const [files = [], text] = [event.clipboardData?.files, event.clipboardData?.getData("text/plain")];
    const isTyped = event.target instanceof HTMLTextAreaElement && text;
    if (!files.length || isTyped || areCells(text)) return;
    event.preventDefault();
    take([...files]);
  });
}

/** @type {(field: HTMLInputElement, take: (files: File[]) => unknown) => void} */
export function onChosenFiles(field, take) {
  field.onchange = () => {
    const files = [...(field.files ?? [])];
    // The field lets go of them, and the same file can be chosen again.
    field.value = "";
    if (files.length) take(files);
  };
}
