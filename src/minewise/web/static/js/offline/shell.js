/** Fills a shell, which the service worker gave, with what the device has kept of its player. */
/** @import {GameView} from "#api" */
import { find, findAll, make, write } from "../lib/dom.js";
import { counted, dayOf } from "../lib/numbers.js";
import { COVERED } from "../lib/symbols.js";
import { Client, DEVICE } from "../sync/client.js";
import { Kept } from "./kept.js";

/**
 * @param {HTMLElement} root
 * @param {Record<string, any>} boot It gets what the server would have put in it.
 */
export async function fillShell(root, boot) {
  const owner = new Client({ install: "", player: "" }).readLocal("owner", DEVICE);
  const kept = new Kept(new Client(owner ?? {}));
  const { plan, cleared } = kept;
  if (!plan) return askServer(root);
  Object.assign(boot, owner);
  Object.assign(boot.settings, kept.client.readLocal("values"));
  if (boot.blank) return resize(root, boot.blank, boot.kept);
  const games = kept.games.filter(({ view }) => view.status === "playing");
  const progress = plan.today === dayOf() ? plan.overview.progress : {};
  boot.overview = { ...plan.overview, progress, waiting: games.map(({ summary }) => summary) };
  boot.kept_rows = Object.fromEntries(games.map(({ view }) => [view.id, view.rows]));
  boot.kept = { ...plan, cleared };
  if ("offers_code" in boot) boot.offers_code = plan.offers_code;
  showPersonalParts(root, kept, boot.release);
}

/** @param {HTMLElement} root With nobody's data, only the server can say whose device this is. */
async function askServer(root) {
  root.hidden = true;
  await (await navigator.serviceWorker.getRegistration())?.unregister();
  location.reload();
  await new Promise(() => {});
}

/**
 * Puts in the parts of the page that the server draws from the player's progress.
 * @param {HTMLElement} root
 * @param {Kept} kept
 * @param {string} release
 */
export function showPersonalParts(root, { client, plan, cleared }, release) {
  const parts = client.readLocal("parts");
  const drawn = parts?.release === release ? parts.pages[location.pathname] : undefined;
  for (const [place, part] of findAll("[data-personal]", root).entries())
    if (drawn?.[place] && part.innerHTML !== drawn[place]) part.innerHTML = drawn[place];
  // They were drawn before the wins that the server has yet to hear of.
  const next = plan?.games.find(
    ({ slot, path, outlook }) =>
      path.startsWith(`${location.pathname}/`) && `${outlook.after}` in cleared && !(slot in cleared),
  );
  if (!next) return;
  const link = make("a", { className: "button primary", href: next.path }, `Play ${next.title}`);
  const words = make("p", {}, "Your latest wins appear here once they are saved.");
  root.querySelector("main[data-personal]")?.prepend(make("div", { className: "card unsaved" }, words, link));
}

/**
 * One shell stands in for every custom size. This gives it the size in the address.
 * @param {HTMLElement} root
 * @param {GameView} blank
 * @param {{slot: string}} game
 */
function resize(root, blank, game) {
  const size = /\/(\d+)x(\d+)x(\d+)$/.exec(location.pathname);
  if (!size || `/${game.slot}` === location.pathname) return;
  const [width, height, mines] = size.slice(1).map(Number);
  const rename = (/** @type {string} */ title) =>
    title.replace(/\d+×\d+, \d+ mines/, `${width}×${height}, ${counted(mines, "mine")}`);
  const heading = /** @type {Text} */ (find("h1", root).firstChild);
  [heading.data, document.title] = [heading.data, document.title].map(rename);
  write(find("#mines", root), mines);
  game.slot = location.pathname.slice(1);
  Object.assign(blank.setup, { width, height, mines });
  Object.assign(blank, { width, height, mines, rows: Array(height).fill(COVERED.repeat(width)) });
}
