/** The dialogs of the pages of a group and of a race. */
import { ask } from "../account/actions.js";
import { find, findAll, write } from "../lib/dom.js";

/**
 * @param {HTMLElement} root
 * @param {Record<string, (dialog: HTMLElement) => void>} fillers By id, called as a dialog opens.
 */
export function connectDialogs(root, fillers) {
  for (const button of findAll("[data-opens]", root)) {
    const dialog = find(`dialog#${button.dataset.opens}`, root);
    button.onclick = () => {
      for (const status of findAll("[role=status]", dialog)) write(status, "");
      dialog.showModal();
      fillers[dialog.id]?.(dialog);
    };
  }
}

/** @type {(root: HTMLElement, question: string, action: string) => Promise<boolean>} */
export function confirm(root, question, action) {
  write(find("#asked", root), question);
  write(find("#agree", root), action);
  return ask(find("dialog#question", root));
}
