// Serves what js/offline.js has saved. The builder publishes this at the site's root.

/** The site's own top-level names, filled in by the builder: other sites may lie below it. */
const OWN = /** @type {string[]} */ ([]);
const PATIENCE_MS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = new URL(worker.registration.scope);
const cacheName = `pizarra:${root.pathname}`;
/** Pages that came from the saved copy, and so must get its images too. */
const savedPages = new Set();

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const [top] = url.slice(root.href.length).split("/");
  const isOurs = url.startsWith(root.href) && OWN.includes(decodeURIComponent(top));
  const wantsFresh =
    request.cache === "no-cache" && request.mode !== "navigate" && !request.destination;
  if (request.method !== "GET" || !isOurs || wantsFresh) return;

  const saved = caches.match(url, { cacheName, ignoreVary: true }).catch(() => undefined);
  // An asset's address holds the hash of its content, so a saved one is never out of date.
  const savedFirst =
    top === "assets" || (request.mode !== "navigate" && savedPages.has(event.clientId));
  if (!savedFirst) return event.respondWith(freshest(event, saved));
  const best = url.endsWith("/pyodide.asm.wasm") ? compiled(request, saved) : saved;
  event.respondWith(best.then((copy) => copy ?? fetch(request)));
});

/**
 * The browser's own copy, if it has one: beside that it keeps the machine code that it made.
 * Only ask here. From a page, with developer tools turning the cache off, this crashes Chromium.
 * @param {Request} request
 * @param {Promise<Response | undefined>} saved
 */
async function compiled(request, saved) {
  const own = await fetch(request, { cache: "only-if-cached", mode: "same-origin" }).catch(
    () => {},
  );
  return own?.ok ? own : saved;
}

/**
 * The host's answer, past the browser's own cache; or the saved copy if the host fails or is slow.
 * @param {FetchEvent} event
 * @param {Promise<Response | undefined>} saved
 */
async function freshest({ request, resultingClientId }, saved) {
  const fresh = fetch(request, { cache: "no-cache" });
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, tooLate]).catch(() => null);
  if (response instanceof Response && response.status < 500) return response;
  const copy = await saved;
  if (copy && resultingClientId) savedPages.add(resultingClientId);
  return copy ?? fresh;
}
