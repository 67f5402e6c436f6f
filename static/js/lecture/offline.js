// Saves the lecture, whole, for service-worker.js to serve when the network is gone.

import { Shelf } from "../python/worker/shelf.js";
import { one } from "../shared/dom.js";
import { root, say } from "./config.js";
import { downloadGenuine, saved, savedAsset, version } from "./genuine.js";
import { downloadListing, LISTING, offerReload } from "./updates.js";

/** @typedef {import("./updates.js").Listing} Listing */

const FIRST_RETRY_MS = 15_000;

const listingAddress = new URL(LISTING, location.href);
const addressOf = (/** @type {string} */ path) => new URL(path, root);

/** @param {import("../python/python.js").Python | null} python */
export async function keepOffline(python) {
  // The figures come first, and the network may be slow.
  await python?.whenReady();
  await new Promise((resolve) => setTimeout(resolve, 1000));

  const otherTabs = new BroadcastChannel(listingAddress.href);
  otherTabs.onmessage = ({ data }) => show(data);
  if (await isSavedWhole()) await show(); // the host may be slow to answer
  for (let delay = FIRST_RETRY_MS; ; delay *= 2) {
    // If storage or service workers are blocked, or the network fails, only this feature is lost.
    const latest = await saveLatest().catch(() => undefined);
    await show(latest);
    offerHost(!latest);
    if (latest) return otherTabs.postMessage(latest);
    // A sign-in or a rate limit ends without an event, so a timer tries too.
    await new Promise((resolve) => {
      addEventListener("online", resolve, { once: true });
      setTimeout(resolve, delay);
    });
  }
}

/** @param {string} [latest] the host's version, if that has just been saved */
async function show(latest) {
  const isReady = await isSavedWhole();
  const indicator = one(document, "[data-offline]");
  indicator.dataset.offline = isReady ? "ready" : "unavailable";
  indicator.title = one(indicator, "span").textContent = isReady ? say("Ready offline") : "";
  if (latest && latest !== version()) offerReload();
}

/**
 * The saved copy hides a sign-in page, so there must be a way past it.
 * @param {boolean} hasFailed to save what the host has
 */
async function offerHost(hasFailed) {
  const answers = () => fetch(listingAddress, { cache: "no-cache", redirect: "manual" });
  const isRefused =
    hasFailed &&
    (await isSavedWhole()) &&
    (await answers().then(
      ({ status }) => status < 500,
      () => false,
    ));
  document.querySelector(".open-online")?.toggleAttribute("hidden", !isRefused);
}

/** Whether the version on screen is the one that is saved, with every file checked. */
async function isSavedWhole() {
  try {
    const [listing, digests] = await Promise.all([readListing(listingAddress), saved.digests()]);
    const registration = await navigator.serviceWorker.getRegistration();
    if (!registration?.active || listing?.version !== version()) return false;
    return [...listing.assets, ...listing.pages].every((path) => digests.get(addressOf(path).href));
  } catch {
    return false; // storage is blocked
  }
}

/** Returns the version that the host has, once it is saved. */
async function saveLatest() {
  await navigator.serviceWorker.register(addressOf("service-worker.js"));
  await navigator.serviceWorker.ready;
  // One page at a time, or one would discard what another is still saving.
  return navigator.locks.request(saved.name, async () => {
    const listing = await downloadListing();
    await save(listing);
    return listing.version;
  });
}

/** @param {Listing} listing */
async function save(listing) {
  const [before, digests] = await Promise.all([readListing(listingAddress), saved.digests()]);
  const missing = (/** @type {string[]} */ paths) =>
    paths
      .map((path) => ({ url: addressOf(path), digest: listing.digests[path] }))
      .filter(({ url, digest }) => digests.get(url.href) !== digest);

  for (const { url, digest } of missing(listing.assets)) {
    if (await savedAsset(url, digest)) continue;
    const response = await downloadGenuine(url, digest, { cache: "force-cache", priority: "low" });
    await put(url, response, digest);
  }
  // The pages go in last and together, so a copy that is cut short leaves the old one whole.
  const pages = missing(listing.pages);
  if (!pages.length && before?.version === listing.version) return;
  const responses = await Promise.all(
    pages.map(({ url, digest }) =>
      downloadGenuine(url, digest, { cache: "no-cache", priority: "low" }),
    ),
  );
  await Promise.all(pages.map(({ url, digest }, index) => put(url, responses[index], digest)));
  await put(listingAddress, new Response(JSON.stringify(listing)), listing.version);
  await discardUnused(before);
}

/**
 * Where there is no room for both, working offline matters more than starting quickly.
 * @param {URL} url
 * @param {Response} response
 * @param {string} digest
 */
async function put(url, response, digest) {
  await saved.put(url, response.clone(), digest).catch(async (error) => {
    if (error.name !== "QuotaExceededError") throw error;
    await new Shelf(root).discard();
    await saved.put(url, response, digest);
  });
}

/**
 * Deletes the assets that no saved lecture lists, except those of the version just replaced,
 * which an open page may still be running.
 * @param {Listing} [replaced]
 */
async function discardUnused(replaced) {
  const urls = [...(await saved.digests()).keys()];
  const listings = urls.filter((url) => url.endsWith(`/${LISTING}`));
  const paths = [...(replaced?.assets ?? [])];
  for (const listing of await Promise.all(listings.map(readListing))) {
    if (listing) paths.push(...listing.assets, ...listing.pages);
  }
  const used = new Set([...listings, ...paths.map((path) => addressOf(path).href)]);
  await Promise.all(urls.filter((url) => !used.has(url)).map((url) => saved.delete(url)));
}

/**
 * @param {URL | string} url
 * @returns {Promise<Listing | undefined>}
 */
async function readListing(url) {
  const listing = await (await saved.get(url))?.json().catch(() => {});
  return listing?.assets && listing;
}
