/** Joins this device to the player whose code is typed, or comes in the link. */
import { attempt, keepRecoveryCode, startAfresh } from "../account/steps.js";
import { find } from "../lib/dom.js";
import { Outbox } from "../sync/outbox.js";
import { link } from "./hub.js";

const form = /** @type {HTMLFormElement} */ (find("#joining"));
const field = /** @type {HTMLInputElement} */ (find("#code"));

function takeCode() {
  field.value = location.hash.slice(1) || field.value;
  // The code should not stay in the browser's history.
  history.replaceState(null, "", location.pathname);
}
takeCode();
addEventListener("hashchange", takeCode);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(form, async (tell) => {
    const choice = new FormData(form).get("games");
    if (choice) await new Outbox(link).send();
    if (choice === "apart") {
      const account = await link.call("GET", "player");
      if (!account.has_recovery_code && !(await keepRecoveryCode(account, "Join"))) return;
    }
    tell("Joining…");
    await link.fetch("POST", "player/join", { code: field.value, bring_games: choice === "bring" });
    startAfresh();
  });
});
