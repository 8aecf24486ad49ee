/** @import {Account} from "#api" */
/** @import {Client} from "../sync/client.js" */
import { copy, find, findAll, write } from "../lib/dom.js";
import { ask, attempt } from "./actions.js";
import { endOffer } from "./offer.js";

/**
 * Makes sure that the player has a recovery code.
 * @param {HTMLElement} root
 * @param {Client} client
 * @param {Account} account
 * @param {string} [next] The step that needs it. A new code then counts only if that step is taken.
 * @returns {Promise<boolean>} Whether to take that step.
 */
export async function keepRecoveryCode(root, client, account, next) {
  const dialog = find("dialog#keeping", root);
  const recoveryCode = find("#recovery-code", root);

  /** @param {string} code Empty while the player has only an earlier one. */
  function showRecoveryCode(code) {
    write(recoveryCode, code);
    for (const part of findAll("[data-if]", root)) part.hidden = (part.dataset.if === "new") !== !!code;
    recoveryCode.focus();
  }

  find("#copy-code", root).onclick = () => copy(find("#copy-code", root), recoveryCode.textContent);
  const request = async () => (await client.call("POST", `player/recovery-${next ? "draft" : "code"}`)).code;
  let closed = false;
  find("#renew", root).onclick = () =>
    attempt(find("#renew", root), async () => {
      const code = await request();
      if (!closed) showRecoveryCode(code);
    });
  const first = account.has_recovery_code ? "" : await request();
  write(find("#go-on", root), next ?? "Done");
  write(find("#condition", root), next ? `It starts to work when you press ${next}.` : "");
  write(find("[role=status]", dialog), "");
  find("#stay", root).hidden = !next;
  showRecoveryCode(first);
  endOffer(client);
  const answer = ask(dialog);
  // So that a screen reader reads the code, and not the first button.
  recoveryCode.focus();
  const agreed = await answer;
  closed = true;
  const code = recoveryCode.textContent;
  showRecoveryCode("");
  if (agreed && next && code) await client.fetch("POST", "player/recovery-draft/adopt", { code });
  return agreed;
}
