/** What the game screen needs to start at once, and to play with no server. */
/** @import {GameView} from "#api" */
/** @import {HistoryEntry} from "../game/types.js" */
/** @import {GameUi} from "../game/ui/game-ui.js" */
/** @import {Setup} from "../lib/types.js" */
/** @import {Stock} from "./stock.js" */
/** @import {GameData} from "../screens/play.js" */
/** @import {Context} from "../screens/types.js" */
import { find, findAll } from "../lib/dom.js";
import { dayOf } from "../lib/numbers.js";
import { isSame } from "../lib/same.js";
import { offerInstall } from "./install.js";
import { explainAbsence, watchStorage } from "./notices.js";
import { keepGame, livesIn, outlookOf, readGame } from "./played.js";
import { Upkeep } from "./upkeep.js";

const MOST_RECENT = 6;

/**
 * @param {GameUi} ui
 * @param {Context<GameData>} context
 * @returns {(last: HistoryEntry) => GameView | null} Reads the game that the device has kept.
 */
export function connectOffline(ui, context) {
  const { game, root } = ui;
  const terms = context.boot.kept;
  const upkeep = new Upkeep(root, context);
  const { client, store } = context;
  upkeep.onStorageFull = watchStorage(ui);
  offerInstall(ui);
  if (terms) {
    upkeep.slot = terms.slot;
    const { setup } = game.blank;
    const others = (client.readLocal("recent") ?? []).filter(
      (/** @type {Setup} */ other) => !isSame(other, setup),
    );
    // A given board is too large to name in every request, and is seldom played twice.
    if (!game.blank.layout) client.writeLocal("recent", [setup, ...others].slice(0, MOST_RECENT));
    keepGame(ui, store, terms.slot);
    drawOnStock(ui, upkeep.stock, terms);
    explainAbsence(ui, () => outlookOf(store, terms.slot)?.onward);
  }
  actBetweenGames(ui, upkeep);
  // After the game is drawn.
  setTimeout(() => upkeep.start());
  return (last) => (terms ? readGame(store, terms.slot, last) : null);
}

/**
 * @param {GameUi} ui
 * @param {Stock} stock
 * @param {{slot: string, from_stock: boolean}} terms
 */
function drawOnStock(ui, stock, { slot, from_stock }) {
  const { game, root } = ui;
  const { store } = stock;
  const wanted = { slot, setup: game.blank.setup };
  let isAskedFor = false;

  function findBoard() {
    const { blank } = game;
    // A release may have changed the game since an earlier one dealt the board.
    const found = stock.boardsOf(wanted).find(({ layout }) => layout && fits(layout, blank));
    const outlook = found && outlookOf(store, slot);
    if (!outlook || (outlook.opens_on ?? "") > dayOf()) return undefined;
    if (outlook.after && !(outlook.after in store.cleared)) return undefined;
    const { release, deal, scene, ...board } = found;
    // The scene is of the day of the deal.
    const attempts = store.client.readLocal(`attempts:${slot}`) ?? outlook.attempts;
    const value = `${attempts + 1 || "…"}`;
    const meters = scene?.meters.map((meter) => (meter.icon === "again" ? { ...meter, value } : meter)) ?? [];
    const lives = livesIn(store, wanted.setup)?.now ?? blank.lives;
    return { ...board, deal: deal ?? undefined, lives, scene: scene && { ...scene, meters } };
  }
  game.takeFromStock = () => (from_stock || isAskedFor || game.serverAway ? findBoard() : undefined);

  ui.buttons["from-stock"] = () => {
    isAskedFor = true;
    game.tell({ type: "restart" });
    isAskedFor = false;
  };

  let begun = 0;
  ui.listeners.push((move) => {
    const { session } = game;
    if (session.dealing && !game.blank.start) {
      for (const button of findAll("[data-do=from-stock]", root)) button.hidden = !findBoard();
      const cover = root.querySelector("[data-cover=no_server]:not([hidden])");
      if (cover && !cover.contains(document.activeElement)) find("a, button:not([hidden])", cover).focus();
    }
    if (move?.kind !== "open" || begun === session.serial) return;
    begun = session.serial;
    setTimeout(() => stock.useUp(wanted, session.view.layout) && store.refresh());
  });
}

/** @type {(layout: string[], blank: GameView) => boolean} */
const fits = (layout, { width, height, mines }) =>
  layout.length === height && layout[0].length === width && `${layout}`.split("*").length === mines + 1;

/**
 * A result changes what the device should keep, and the game after it is the moment for a new release.
 * @param {GameUi} ui
 * @param {Upkeep} upkeep
 */
function actBetweenGames({ game, root, listeners }, upkeep) {
  let ended = 0;
  const isIdle = () => !game.session.board.clicks && !game.replaced && !root.querySelector(":modal");
  // Unsent moves wait in storage, unless it has failed.
  const costsNothing = () => isIdle() && !game.client.storageFault;
  upkeep.mayReload = () => document.hidden && costsNothing();
  document.addEventListener(
    "visibilitychange",
    () => upkeep.isOutdated && upkeep.mayReload() && location.reload(),
  );
  listeners.push(() => {
    const { session } = game;
    if (ended && ended !== session.serial) {
      ended = 0;
      if (upkeep.isOutdated && !session.view.retry_of && costsNothing()) location.reload();
    } else if (!ended && session.board.status !== "playing") {
      ended = session.serial;
      if (session.board.status === "won" || session.view.scene) upkeep.context.store.refresh();
    }
  });
}
