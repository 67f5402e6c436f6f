// Tells the site's own files from what else may answer with 200: a sign-in page, the front page, or
// half a file. builder/site/offline.py makes the digests, seals and twins.

import { download } from "../python/worker/downloads.js";
import { Saved } from "../python/worker/saved.js";
import { root, say } from "./config.js";

const CARRIAGE_RETURN = 13;

export const saved = new Saved(root);

/** Written at the page's end, so not to be read at once. @returns {{seal: string, digests: Record<string, string>}} */
const sealed = () => JSON.parse(document.getElementById("pizarra:sealed")?.textContent ?? "");

/** The version on screen. */
export const version = () => sealed().seal;

const whole = new Promise((resolve) => {
  if (document.readyState !== "loading") resolve(null);
  else document.addEventListener("readystatechange", resolve, { once: true });
});

/** @param {URL} url of an asset that this page names */
export async function obtain(url) {
  // An asset's address holds a hash, so a copy that was once checked need not wait for its digest.
  const found = await Promise.all([saved.digestOf(url), saved.get(url)]).catch(() => []);
  if (found[0] && found[1]) return found[1];
  await whole;
  const digest = sealed().digests[url.pathname.slice(root.pathname.length)];
  const copy = await savedAsset(url, digest).catch(() => {}); // storage may be blocked
  return copy ?? downloadGenuine(url, digest);
}

const isSeal = (/** @type {string} */ digest) => digest.startsWith("pizarra:page:");

/**
 * The host's copy of a file, wholly here and checked.
 * @param {URL} url
 * @param {string} digest
 * @param {RequestInit} [options]
 */
export function downloadGenuine(url, digest, options) {
  const isHtml = /\.html?$/i.test(url.pathname);
  const read = async (/** @type {Response} */ response) => {
    const body = await response.clone().blob();
    if (!(await matches(body, digest))) throw new Error(say("the host sent something else"));
    if (!isHtml && !response.redirected) return response;
    // A navigation accepts neither a redirected response, nor a twin's type.
    const type = isHtml && !body.type.startsWith("text/html") ? "text/html" : body.type;
    return new Response(body, { headers: { "Content-Type": type } });
  };
  return download(isHtml && !isSeal(digest) ? new URL(`${url}.bin`) : url, read, options);
}

/**
 * The saved copy of an asset. One that was saved unchecked is checked now, and deleted if spoiled.
 * @param {URL} url
 * @param {string} digest
 */
export async function savedAsset(url, digest) {
  const copy = await saved.get(url);
  if (!copy || (await saved.digestOf(url)) === digest) return copy;
  if (await matches(await copy.clone().blob(), digest)) {
    await saved.put(url, copy.clone(), digest);
    return copy;
  }
  await saved.delete(url);
}

/**
 * @param {Blob} body
 * @param {string} digest
 */
async function matches(body, digest) {
  if (isSeal(digest)) return (await body.text()).split(digest).length > 2;
  let bytes = new Uint8Array(await body.arrayBuffer());
  if (!bytes.includes(0) && bytes.includes(CARRIAGE_RETURN)) {
    bytes = bytes.filter((byte) => byte !== CARRIAGE_RETURN);
  }
  const [size, hash] = digest.split("-");
  if (bytes.length !== Number(size)) return false;
  if (!crypto.subtle) return true; // on plain http, the exact size must do
  const found = new DataView(await crypto.subtle.digest("SHA-256", bytes));
  return found.getBigUint64(0) === BigInt(`0x${hash}`);
}
