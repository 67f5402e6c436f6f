// Saves the lecture, whole, for service-worker.js to serve when the network is gone.
import { config, say } from "./config.js";
import { one } from "./dom.js";
import { Shelf } from "./worker/shelf.js";

/** @typedef {{version: string, assets: string[], pages: string[]}} Listing paths from the root */

const LISTING = "pizarra-offline.json";
const root = new URL(config.root, location.href);
// Sibling sites share an origin. We change only this cache, and the shelf's.
const CACHE = `pizarra:${root.pathname}`;

/** @param {import("./python.js").Python | null} python */
export async function keepOffline(python) {
  if (config.preview) return;
  // The figures come first, and the network may be slow.
  await python?.whenReady();
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const indicator = one(document, "[data-offline]");
  const attempt = async () => {
    try {
      await navigator.serviceWorker.register(new URL("service-worker.js", root));
      await navigator.serviceWorker.ready;
      // One page at a time, or one would discard what another is still saving.
      await navigator.locks.request(CACHE, save);
      indicator.dataset.offline = "ready";
      indicator.title = one(indicator, "span").textContent = say("Ready offline");
    } catch {
      // Storage or service workers are blocked, or the network failed. Only this feature is lost.
      indicator.dataset.offline = "unavailable";
      addEventListener("online", attempt, { once: true });
    }
  };
  await attempt();
}

async function save() {
  const cache = await caches.open(CACHE);
  const address = new URL(LISTING, location.href);
  /** @type {Listing | undefined} */
  const saved = await (await cache.match(address))?.json();
  try {
    /** @type {Listing} */
    const listing = await (await download(address)).json();
    if (listing.version === saved?.version) return;

    for (const path of listing.assets) {
      const url = new URL(path, root);
      if (!(await cache.match(url))) await put(cache, url, await download(url, "force-cache"));
    }
    // The pages go in last and together, so a copy that is cut short leaves the old one whole.
    const urls = listing.pages.map((path) => new URL(path, root));
    const pages = await Promise.all(urls.map((url) => download(url).then(buffered)));
    const check = await download(address).then(buffered);
    if ((await check.clone().json()).version !== listing.version) throw new Error("Redeployed");
    await Promise.all(urls.map((url, index) => put(cache, url, pages[index])));
    await put(cache, address, check);
    await discardUnused(cache, saved);
  } catch (error) {
    if (!saved) throw error;
  }
}

/**
 * Where there is no room for both, working offline matters more than starting quickly.
 * @param {Cache} cache
 * @param {URL} url
 * @param {Response} response
 */
async function put(cache, url, response) {
  await cache.put(url, response.clone()).catch(async (error) => {
    if (error.name !== "QuotaExceededError") throw error;
    await new Shelf(root).discard();
    await cache.put(url, response);
  });
}

/**
 * Deletes the assets that no saved lecture lists, except those of the version just replaced,
 * which an open page may still be running.
 * @param {Cache} cache
 * @param {Listing} [replaced]
 */
async function discardUnused(cache, replaced) {
  const requests = await cache.keys();
  const paths = [...(replaced?.assets ?? [])];
  for (const request of requests.filter(({ url }) => url.endsWith(`/${LISTING}`))) {
    /** @type {Listing} */
    const listing = await (await cache.match(request))?.json();
    paths.push(...listing.assets, ...listing.pages);
  }
  const used = new Set(paths.map((path) => new URL(path, root).href));
  const unused = requests.filter(({ url }) => !used.has(url) && !url.endsWith(`/${LISTING}`));
  await Promise.all(unused.map((request) => cache.delete(request)));
}

/**
 * @param {URL} url
 * @param {RequestCache} cache
 */
async function download(url, cache = "no-cache") {
  const response = await fetch(url, { cache, priority: "low" });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response;
}

/**
 * A copy that is wholly here, and that a navigation accepts even if the host redirected to it.
 * @param {Response} response
 */
async function buffered(response) {
  const body = await response.blob();
  return new Response(body, { headers: { "Content-Type": body.type } });
}
