/** Keeps the device ready for play with no network, in the background, and brings in a new release. */
/** @import {Context} from "../screens/types.js" */
/** @import {Plan} from "./kept.js" */
import { forgetOwner, forgetSaved, signOut } from "../account/forgetting.js";
import { findAll } from "../lib/dom.js";
import { dayOf } from "../lib/numbers.js";
import { isSame } from "../lib/same.js";
import { Client, DEVICE, Refusal } from "../sync/client.js";
import { Kept } from "./kept.js";
import { askToPersist } from "./persistence.js";
import { showPersonalParts } from "./shell.js";
import { Stock } from "./stock.js";
import { followSkin } from "./theme-colour.js";

const RETRY_MS = 15_000;
const NEEDED_BYTES = 2_000_000;

/**
 * @param {HTMLElement} root
 * @param {Context} context
 */
export function keepUp(root, context) {
  const upkeep = new Upkeep(root, context);
  // Any other screen may hold something that the player has typed or begun.
  upkeep.mayReload = () => root.dataset.screen === "start" && !root.querySelector(":modal");
  upkeep.start();
}

export class Upkeep {
  /** Whether the page can be loaded afresh at no cost to the player. */
  mayReload = () => false;
  onStorageFull = () => {};
  onPlan = () => {};
  /** @type {string | undefined} The slot of the game on the screen. */
  slot;
  /** Whether loading the page again would give a newer release, or another player. */
  isOutdated = false;
  /** @type {Promise<ServiceWorkerRegistration | undefined> | undefined} */
  #registration;
  #running = false;
  #wanted = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   */
  constructor(root, context) {
    this.root = root;
    this.context = context;
    this.kept = new Kept(context.client);
    this.stock = new Stock(this.kept);
  }

  start() {
    followSkin();
    addEventListener("online", () => this.refresh());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    navigator.serviceWorker?.addEventListener("controllerchange", () => {
      const { plan } = this.kept;
      if (this.context.boot.shell || (plan && plan.release !== this.context.boot.release)) this.#outdate();
      this.refresh();
    });
    this.refresh();
  }

  async refresh() {
    this.#wanted = true;
    if (this.#running) return;
    this.#running = true;
    clearTimeout(this.#retry);
    while (this.#wanted) {
      this.#wanted = false;
      await this.#bringUpToDate().catch(() => {
        this.#retry = setTimeout(() => this.refresh(), RETRY_MS);
      });
    }
    this.#running = false;
  }

  #outdate() {
    this.isOutdated = true;
    if (this.mayReload()) location.reload();
  }

  /** What play on this device changes. The server's answer is too old to adopt if it changes meanwhile. */
  #readPlay() {
    const { client, cleared } = this.kept;
    return JSON.stringify([cleared, client.readAllLocal("lives:"), this.context.settings.values]);
  }

  async #bringUpToDate() {
    const { kept, stock } = this;
    const { client, boot, outbox, settings } = this.context;
    // The device is kept for nobody new until the player has chosen that.
    if (client.hasLostPlayer) return;
    const isAllSent = () => outbox.isEmpty;
    // Moves that are waiting would wait for ever on a server that has another player or database.
    if (!isAllSent() && !(await this.#readPlan())) return;
    await outbox.send();
    const [before, wasAllSent, hadSettings] = [this.#readPlay(), isAllSent(), client.readLocal("settings")];
    const plan = await this.#readPlan();
    if (!plan) return;
    const { install, player, release, overview, answers, games, offers_code } = plan;
    this.#takeDevice({ install, player });
    // A level may have been retuned.
    stock.keepOnly(kept.plan?.release === release ? games : []);
    if (before === this.#readPlay()) {
      if (wasAllSent || !kept.plan) kept.adopt(plan, this.slot);
      const values = { ...plan.settings, ...client.readLocal("device", DEVICE) };
      if (!hadSettings && !isSame(values, settings.values)) settings.adopt(values);
    } else this.#wanted = true;
    kept.write("values", settings.values);
    kept.write("plan", { release, overview, answers, games, offers_code, today: dayOf() });
    this.onPlan();

    for (const game of games) if (game.slot === this.slot) await this.#refill(game);
    askToPersist(client);
    // A shell is of no use without the player's data.
    const registration = kept.plan && (await this.#register());
    if (!registration) return;
    await this.#keepPersonalParts(plan);
    if (boot.shell) showPersonalParts(this.root, kept, boot.release);
    const worker = await this.#keepShells(games.map(({ path }) => path));
    if (worker.isFull) this.onStorageFull();
    if (worker.release !== release) await registration.update();
    else if (release !== boot.release) this.#outdate();
    for (const game of games) await this.#refill(game);
  }

  /** @param {Plan["games"][number]} game */
  async #refill(game) {
    await this.stock.refill(game).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }

  /** @returns {Promise<Plan | undefined>} Nothing if the device is no longer this page's player's. */
  async #readPlan() {
    const { client, boot } = this.context;
    // It does not say whom it expects, since it asks whom the server sees.
    const response = await fetch("/api/v1/offline/plan", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ today: dayOf(), recent: this.kept.recent }),
      signal: AbortSignal.timeout(client.timeoutMs),
    });
    // A game that was lately played may be gone from a new release.
    if (response.status === 422) this.kept.write("recent");
    const isAnswer = response.headers.has("Minewise") && (response.ok || response.status === 401);
    if (!isAnswer) throw new Error(response.statusText);
    const plan = await response.json();
    if (new Client(plan).prefix === client.prefix) return plan;
    // A refusal names no install. Another install knows nothing of this one's players.
    if ([undefined, client.install].includes(plan.install)) {
      signOut(client);
      dispatchEvent(new Event("signed_out"));
    } else forgetSaved(client);
    if (boot.shell) this.#outdate();
    return undefined;
  }

  /** @param {{install: string, player: string}} owner */
  #takeDevice(owner) {
    const { client } = this.context;
    if (client.ownsDevice) return;
    forgetOwner(client);
    client.writeLocal("owner", owner, DEVICE);
  }

  /** Browsers have service workers only on HTTPS and localhost, and some not in a private window. */
  async #register() {
    this.#registration ??= navigator.serviceWorker?.register("/service-worker.js").catch(() => {
      this.#registration = undefined;
      return undefined;
    });
    const registration = await this.#registration;
    const worker = !registration?.active && (registration?.installing ?? registration?.waiting);
    while (worker && !["activated", "redundant"].includes(worker.state))
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    if (!registration || registration.active) return registration;
    this.#registration = undefined;
    const { usage = 0, quota = Infinity } = (await navigator.storage?.estimate?.()) ?? {};
    if (quota - usage < NEEDED_BYTES) this.onStorageFull();
    throw new Error("The service worker could not keep its files.");
  }

  /**
   * @param {string[]} paths
   * @returns {Promise<{release: string, isFull: boolean}>}
   */
  async #keepShells(paths) {
    const { port1, port2 } = new MessageChannel();
    (await navigator.serviceWorker.ready).active?.postMessage(paths, [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => resolve(data);
      // A worker that is replaced meanwhile never answers.
      navigator.serviceWorker.addEventListener("controllerchange", reject, { once: true });
      setTimeout(reject, this.kept.client.timeoutMs);
    });
  }

  /** @param {Plan} plan */
  async #keepPersonalParts({ release, personal, overview, games }) {
    const slots = overview.waiting.map(({ slot }) => slot).sort();
    const lives = games.flatMap(({ outlook }) => outlook.lives?.now ?? []).at(0);
    const drawnFrom = JSON.stringify([release, overview.progress, slots, lives]);
    if (this.kept.client.readLocal("parts")?.drawnFrom === drawnFrom) return;
    /** @type {Record<string, string[]>} */
    const pages = {};
    for (const path of personal) {
      const response = await fetch(path);
      if (!response.ok) throw new Error(response.statusText);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      pages[path] = findAll("[data-personal]", page).map((part) => part.innerHTML);
    }
    this.kept.write("parts", { release, drawnFrom, pages });
  }
}
