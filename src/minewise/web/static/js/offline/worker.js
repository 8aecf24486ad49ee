/** The page's side of the service worker, which keeps the static files and the shells. */

const NEEDED_BYTES = 2_000_000;
const ANSWER_MS = 30_000;

/** Browsers have service workers only on HTTPS and localhost, and some not in a private window. */
export const register = async () =>
  navigator.serviceWorker?.register("/service-worker.js").catch(() => undefined);

/** @param {ServiceWorkerRegistration} registration Waits for its new worker to take over, and throws if it fails. */
export async function awaitInstall({ installing, waiting }) {
  const worker = installing ?? waiting;
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  if (worker?.state !== "redundant") return;
  const { usage = 0, quota = Infinity } = (await navigator.storage?.estimate?.()) ?? {};
  const cause = quota - usage < NEEDED_BYTES ? "QuotaExceededError" : "NetworkError";
  throw new DOMException("The service worker could not keep its files.", cause);
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {string[]} paths The games whose shells it is to keep.
 * @returns {Promise<{release: string, failure?: string}>}
 */
export function keepShells({ active }, paths) {
  const { port1, port2 } = new MessageChannel();
  active?.postMessage(paths, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(data);
    // A worker that is replaced meanwhile never answers.
    navigator.serviceWorker.addEventListener("controllerchange", reject, { once: true });
    setTimeout(reject, ANSWER_MS);
  });
}

/** @type {(release: string, paths: string[]) => Promise<boolean>} Whether these pages would open with no server. */
export async function hasShells(release, paths) {
  if (!(await navigator.serviceWorker.getRegistration())?.active) return false;
  const shells = paths.map((path) => caches.match(path, { cacheName: release, ignoreVary: true }));
  return (await Promise.all(shells)).every(Boolean);
}
