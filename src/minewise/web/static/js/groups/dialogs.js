/** The dialogs and forms of the pages of a group and of a race. */
import { ask, attempt } from "../account/actions.js";
import { find, findAll, write } from "../lib/dom.js";

/**
 * @param {HTMLElement} root
 * @param {Record<string, (dialog: HTMLElement) => void>} fillers By id, called as a dialog opens.
 */
export function connectDialogs(root, fillers) {
  for (const button of findAll("[data-opens]", root)) {
    const dialog = find(`dialog#${button.dataset.opens}`, root);
    button.onclick = () => {
      write(find("[role=status]", dialog), "");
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

/** @type {(form: HTMLElement, step: (fields: any, tell: (text: string) => void) => Promise<unknown>) => void} */
export function onSubmit(form, step) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (form)));
    await attempt(form, (tell) => step(fields, tell));
    // A long list of members pushes the answer off a small screen.
    form.closest("dialog")?.querySelector("[role=status]")?.scrollIntoView({ block: "nearest" });
  };
}
