// Saves lectures, each one whole, for service-worker.js to serve when the network is gone.
// A lecture is named by its folder's address.

import { Shelf } from "../python/worker/shelf.js";
import { root } from "./config.js";
import { downloadGenuine, saved, savedAsset } from "./genuine.js";
import { downloadListing, LISTING } from "./updates.js";

/**
 * @typedef {import("./updates.js").Listing} Listing
 * @typedef {object} Manner
 * @property {boolean} [spare] the reader has not asked for it, so it takes only room that is free
 * @property {() => Promise<void>} [pause] awaited before each download
 */

/** Tells other pages of each `{lecture, version}` that is saved. */
export const news = new BroadcastChannel(saved.name);

/** The versions that this page has replaced. An open page may still be running one. @type {Listing[]} */
const replaced = [];

export const addressOf = (/** @type {string} */ path) => new URL(path, root);
export const isFull = (/** @type {unknown} */ error) =>
  error instanceof DOMException && error.name === "QuotaExceededError";

/**
 * The version of a lecture that is saved with every file checked, if one is.
 * @param {URL} lecture
 */
export async function savedVersion(lecture) {
  try {
    const address = new URL(LISTING, lecture);
    const [listing, digests] = await Promise.all([readListing(address), saved.digests()]);
    const registration = await navigator.serviceWorker.getRegistration();
    if (!registration?.active || !listing) return;
    if (filesOf(listing).every((url) => digests.get(url))) return listing.version;
  } catch {
    return; // storage is blocked
  }
}

/**
 * Returns the host's listing, once all of it is saved.
 * @param {URL} lecture
 * @param {Manner} manner
 */
export async function saveLatest(lecture, manner = {}) {
  await navigator.serviceWorker.register(addressOf("service-worker.js"));
  await navigator.serviceWorker.ready;
  // One page at a time, or one would discard what another is still saving.
  return navigator.locks.request(saved.name, async () => {
    const listing = await downloadListing(lecture);
    await save(new URL(LISTING, lecture), listing, manner);
    news.postMessage({ lecture: lecture.href, version: listing.version });
    return listing;
  });
}

/**
 * @param {URL} address of the listing
 * @param {Listing} listing
 * @param {Manner} manner
 */
async function save(address, listing, { spare = false, pause }) {
  const [before, digests] = await Promise.all([readListing(address), saved.digests()]);
  const missing = (/** @type {string[]} */ paths) =>
    paths
      .map((path) => ({
        url: addressOf(path),
        digest: listing.digests[path],
        size: listing.sizes[path],
      }))
      .filter(({ url, digest }) => digests.get(url.href) !== digest);
  const [assets, pages] = [missing(listing.assets), missing(listing.pages)];
  const isSpare = spare && (!before || Boolean(before.isSpare));
  const isKnown = before?.version === listing.version && Boolean(before.isSpare) === isSpare;
  if (isKnown && !assets.length && !pages.length) return;
  if (spare) await demandRoom([...assets, ...pages].map(({ size }) => size));

  const remedies = spare ? [] : [() => new Shelf(root).discard(), () => discardSpare(listing)];
  try {
    for (const { url, digest } of assets) {
      await pause?.();
      if (await savedAsset(url, digest)) continue;
      const copy = await downloadGenuine(url, digest, { cache: "force-cache", priority: "low" });
      await put(url, copy, digest, remedies);
    }
    // The pages go in last and together, so a copy that is cut short leaves the old one whole.
    const copies = [];
    for (const { url, digest } of pages) {
      await pause?.();
      copies.push(await downloadGenuine(url, digest, { cache: "no-cache", priority: "low" }));
    }
    for (const [index, { url, digest }] of pages.entries()) {
      await put(url, copies[index], digest, remedies);
    }
    const record = new Response(JSON.stringify({ ...listing, isSpare }));
    await put(address, record, listing.version, remedies);
  } catch (error) {
    if (isFull(error) && spare && !before) await discardUnused(); // half a lecture only takes room
    throw error;
  }
  if (before) replaced.push(before);
  await discardUnused();
}

/**
 * So that what cannot be kept is not downloaded on every visit.
 * @param {number[]} sizes
 */
async function demandRoom(sizes) {
  // Safari 16 makes no estimate.
  const { quota = Infinity, usage = 0 } = (await navigator.storage.estimate?.()) ?? {};
  const needed = sizes.reduce((sum, size) => sum + size, usage);
  if (needed > quota) throw new DOMException("No room", "QuotaExceededError");
}

/**
 * @param {URL} url
 * @param {Response} response
 * @param {string} digest
 * @param {(() => Promise<void>)[]} remedies that make room, to be tried in turn
 * @returns {Promise<void>}
 */
async function put(url, response, digest, [makeRoom, ...others]) {
  try {
    await saved.put(url, response.clone(), digest);
  } catch (error) {
    if (!isFull(error) || !makeRoom) throw error;
    await makeRoom();
    await put(url, response, digest, others);
  }
}

/**
 * Deletes the lectures that the reader has never opened.
 * @param {Listing} underWay
 */
async function discardSpare(underWay) {
  for (const [url, listing] of await savedListings()) {
    if (listing?.isSpare) await saved.delete(url);
  }
  await discardUnused(filesOf(underWay));
}

/**
 * Deletes the files that no saved lecture lists.
 * @param {string[]} [except]
 */
async function discardUnused(except = []) {
  const used = new Set(except);
  for (const { assets } of replaced) for (const path of assets) used.add(addressOf(path).href);
  for (const [address, listing] of await savedListings()) {
    for (const url of [address, ...(listing ? filesOf(listing) : [])]) used.add(url);
  }
  const unused = [...(await saved.digests()).keys()].filter((url) => !used.has(url));
  await Promise.all(unused.map((url) => saved.delete(url)));
}

/** @param {Listing} listing */
const filesOf = ({ assets, pages }) => [...assets, ...pages].map((path) => addressOf(path).href);

async function savedListings() {
  const urls = [...(await saved.digests()).keys()].filter((url) => url.endsWith(`/${LISTING}`));
  const listings = await Promise.all(urls.map(readListing));
  return new Map(urls.map((url, index) => [url, listings[index]]));
}

/**
 * @param {URL | string} url
 * @returns {Promise<Listing | undefined>}
 */
async function readListing(url) {
  const listing = await (await saved.get(url))?.json().catch(() => {});
  return listing?.assets && listing;
}
