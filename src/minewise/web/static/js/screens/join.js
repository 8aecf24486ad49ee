/** Joins this device to the player whose code is typed, or comes in the link. */
import { attempt, catchUp, keepRecoveryCode, readAccount, startAfresh } from "../account/steps.js";
import { find } from "../lib/dom.js";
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
    if (choice) await catchUp();
    if (choice === "apart" && !(await keepRecoveryCode(await readAccount(), "Join"))) return;
    tell("Joining…");
    await link.fetch("POST", "player/join", { code: field.value, bring_games: choice === "bring" });
    startAfresh();
  });
});
