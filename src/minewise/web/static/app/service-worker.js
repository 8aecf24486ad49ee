/**
 * Keeps one release's static files and shells, which hold nothing of any player. The server puts `TERMS` before
 * this. A file's address changes with that of any other, so no page can mix two releases.
 */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Leaves most of the browser's connections to the game. */
const AT_ONCE = 2;
/** The cache that says since when a stranger, which is any site but Minewise, has answered at this address. */
const STRANGER = "minewise-stranger";
/** Nothing comes between a browser and its own computer. A host may only be behind a filter, or being set up. */
const IS_LOCAL = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(worker.location.hostname);
const PATIENCE_MS = IS_LOCAL ? 0 : 86_400_000;
/** The other statuses are also those of a proxy, a login or a server in trouble. */
const STRANGERS_STATUSES = IS_LOCAL ? [200, 400, 401, 403, 404, 410] : [200, 404, 410];
/** The statuses of a game that is locked, or is no game. */
const GONE = [403, 404, 422];

/** How long a shared picture waits for Analyse to fetch it. */
const HAND_OVER_MS = 60_000;
/** @type {Map<string, () => Blob>} What gives each shared picture, by its path. They are held in memory alone. */
const shared = new Map();

const listFiles = () => Object.keys(TERMS.files).map((name) => TERMS.folder + name);

/** @param {string} name A static file, which an earlier release's cache gives if it has not changed since. */
async function findUnchanged(name) {
  for (const release of await listReleases()) {
    const kept = await caches.match(release.replace(/[^/]*$/, name), { ignoreVary: true });
    if (!kept) continue;
    const content = await kept.arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
    const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    // The old response has the old address, from which a script would import the old release.
    if (hash.startsWith(TERMS.files[name])) return new Response(content, { headers: kept.headers });
  }
  return undefined;
}

/** @type {(path: string) => Promise<Response | undefined>} Nothing for a game that this release lacks. */
async function fetchToKeep(path) {
  const isFile = path.startsWith(TERMS.folder);
  const response = isFile
    ? ((await findUnchanged(path.slice(TERMS.folder.length))) ?? (await fetch(path)))
    : await fetch(path, { headers: { "Minewise-Shell": "1" } });
  if (!isFile && !TERMS.shells.includes(path) && GONE.includes(response.status)) return undefined;
  if (!response.ok) throw new Error(`${path} was answered with ${response.status}.`);
  if (!isFile && !(await response.clone().text()).includes(TERMS.release))
    throw new Error(`${path} is of another release.`);
  return response;
}

/**
 * @param {string[]} paths
 * @returns {Promise<Error[]>} Why those that are still missing could not be kept.
 */
async function keep(paths) {
  const cache = await caches.open(TERMS.release);
  const kept = await pathsIn(TERMS.release);
  const missing = [...new Set(paths)].filter((path) => !kept.includes(path));
  /** @type {Error[]} */
  const failures = [];
  async function work() {
    for (let path = missing.shift(); path; path = missing.shift()) {
      try {
        const response = await fetchToKeep(path);
        if (response) await cache.put(path, response);
      } catch (error) {
        failures.push(/** @type {Error} */ (error));
      }
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return failures;
}

/** @param {string} release */
async function pathsIn(release) {
  const requests = await (await caches.open(release)).keys();
  return requests.map(({ url }) => url.slice(worker.location.origin.length));
}

const listReleases = async () => (await caches.keys()).filter((name) => name.startsWith("/static/"));
/** @param {string} release */
const shellsIn = async (release) => (await pathsIn(release)).filter((path) => !path.startsWith("/static/"));

async function install() {
  // The release before stays in use until this one can play all that it could.
  const games = await Promise.all((await listReleases()).map(shellsIn));
  const [failure] = await keep([...listFiles(), ...TERMS.shells, ...games.flat()]);
  if (failure) throw failure;
  await worker.skipWaiting();
}

async function activate() {
  // The last release stays, for the pages of it that are still open.
  const others = (await listReleases()).filter((release) => release !== TERMS.release);
  await Promise.all(others.slice(0, -1).map((release) => caches.delete(release)));
  await worker.clients.claim();
}

/** @param {string[]} games The paths of the games that the player is likely to want. No others are kept. */
async function keepGames(games) {
  const cache = await caches.open(TERMS.release);
  for (const path of await shellsIn(TERMS.release))
    if (!games.includes(path) && !TERMS.shells.includes(path)) await cache.delete(path);
  const [failure] = await keep([...games, ...TERMS.shells, ...listFiles()]);
  return { release: TERMS.release, failure: failure?.name };
}

/** @param {string} path The shell for a Classic game of a custom size, if the size can be played. */
function standInFor(path) {
  const [, size] = /^\/classic\/([1-9]\d*x[1-9]\d*x[1-9]\d*)$/.exec(path) ?? [];
  if (!size || TERMS.presets.includes(size)) return undefined;
  const [[width, height, mines], [shortest, longest, reserved]] = [size.split("x").map(Number), TERMS.limits];
  const fits = [width, height].every((side) => side >= shortest && side <= longest);
  return fits && mines <= width * height - reserved ? TERMS.anySize : undefined;
}

/** @param {Request} request */
async function findPage(request) {
  const { pathname, search } = new URL(request.url);
  /** @param {string} [path] */
  const find = async (path) =>
    path
      ? caches.match(path, { cacheName: TERMS.release, ignoreVary: true }).catch(() => undefined)
      : undefined;
  const shell = (await find(pathname + search)) ?? (await find(standInFor(pathname + search)));
  if (shell && pathname !== TERMS.anySize) return shell;
  const response = await fetch(request).catch(() => Response.error());
  // A proxy gives the last two when Minewise is not running behind it.
  const isAway = response.type === "error" || response.status === 502 || response.status === 504;
  return (isAway && (await find("/offline"))) || response;
}

/** @param {Request} request */
async function findFile(request) {
  const kept = await caches.match(new URL(request.url).pathname, { ignoreVary: true }).catch(() => undefined);
  return kept ?? fetch(request);
}

/** @param {FetchEvent} event The system's post of a picture. It leads to Analyse, which can fetch it once. */
async function takeShared(event) {
  const picture = (await event.request.formData().catch(() => undefined))?.get("picture");
  const id = crypto.randomUUID();
  const path = `${TERMS.share}/${id}`;
  if (picture instanceof Blob) {
    const handedOver = new Promise((resolve) => {
      const timer = setTimeout(resolve, HAND_OVER_MS);
      shared.set(path, () => {
        resolve(clearTimeout(timer));
        return picture;
      });
    });
    // The browser would otherwise stop this worker, and the picture would go with it.
    event.waitUntil(handedOver.then(() => shared.delete(path)));
  }
  return Response.redirect(`/analysis?shared=${id}`, 303);
}

/** @returns {Promise<"minewise" | "stranger" | "nobody">} */
async function findWhoAnswers() {
  // Every release has this file. A captive portal sends the request to another origin, which makes it fail.
  const options = /** @type {const} */ ({ mode: "same-origin", cache: "no-store" });
  try {
    const response = await fetch("/manifest.json", options);
    if (!STRANGERS_STATUSES.includes(response.status)) return "nobody";
    return (await response.text()).includes(`"name":"Minewise"`) ? "minewise" : "stranger";
  } catch {
    return "nobody";
  }
}

/**
 * Gives the address up if it is now a stranger's. Unsent moves are not in the caches, and wait for Minewise.
 * @param {FetchEvent} event The opening of a page.
 */
async function checkAddress({ resultingClientId }) {
  const who = await findWhoAnswers();
  if (who === "minewise") await caches.delete(STRANGER);
  if (who !== "stranger") return;
  if (PATIENCE_MS) {
    const cache = await caches.open(STRANGER);
    const since = await cache.match("/since");
    if (!since) return cache.put("/since", new Response(`${Date.now()}`));
    if (Date.now() - Number(await since.text()) < PATIENCE_MS) return;
  }
  const page = /** @type {WindowClient | undefined} */ (await worker.clients.get(resultingClientId));
  await worker.registration.unregister();
  await Promise.all([STRANGER, ...(await listReleases())].map((name) => caches.delete(name)));
  await page?.navigate(page.url.split("#")[0]);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) =>
  event.waitUntil(keepGames(event.data).then((answer) => event.ports[0].postMessage(answer))),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method === "POST" && pathname === TERMS.share) return event.respondWith(takeShared(event));
  const handOver = shared.get(pathname);
  if (handOver) return event.respondWith(new Response(handOver()));
  if (request.method !== "GET" || pathname.startsWith("/api/")) return;
  if (pathname.startsWith("/static/")) event.respondWith(findFile(request));
  else if (request.mode === "navigate") {
    event.respondWith(findPage(request));
    event.waitUntil(checkAddress(event));
  }
});
