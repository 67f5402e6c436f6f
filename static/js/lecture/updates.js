// Notices a redeploy, which may have removed what this page needs, and offers a reload.

import { download } from "../python/worker/downloads.js";
import { all, create, one } from "../shared/dom.js";
import { config, say } from "./config.js";
import { version } from "./genuine.js";

/**
 * @typedef {object} Listing a lecture's files, by path from the root
 * @property {string} version
 * @property {string[]} assets
 * @property {string[]} pages those whose address has no hash in it
 * @property {Record<string, string>} digests
 * @property {Record<string, number>} sizes
 * @property {[folder: string, version: string][]} [others] the other lectures, in the order to save them
 * @property {boolean} [isSpare] in a saved listing: the reader has not opened this lecture
 */

export const LISTING = "pizarra-offline.json";

/**
 * A lecture as the host has it now.
 * @param {URL | string} lecture
 * @returns {Promise<Listing>}
 */
export function downloadListing(lecture = location.href) {
  const read = async (/** @type {Response} */ response) => {
    const listing = await response.json();
    if (!listing.digests) throw new Error("Not a listing"); // a host's refusal may be JSON too
    return listing;
  };
  return download(new URL(LISTING, lecture), read, { cache: "no-cache", priority: "low" });
}

export async function offerReloadIfUpdated() {
  if (config.preview) return; // which reloads by itself
  if (!document.querySelector(".reveal")) return; // a widget's own page is in no listing
  // With no word from the host, Retry is the right offer.
  const listing = await downloadListing().catch(() => {});
  if (listing && listing.version !== version()) offerReload();
}

/**
 * Any failure of a widget may be a missing file: its data, a module, or the editor.
 * @param {import("../widget/widget.js").Widget} widget
 */
export function watchFailures(widget) {
  let hadFailed = false;
  widget.addEventListener("result", () => {
    if (widget.result.error && !hadFailed) offerReloadIfUpdated();
    hadFailed = Boolean(widget.result.error);
  });
  one(widget.element, "[data-action=retry]").addEventListener("click", offerReloadIfUpdated);
}

export function offerReload() {
  if (document.querySelector("[data-action=reload]")) return;
  for (const place of all(document, "[data-offline], .failure [data-action=retry]")) {
    const words = create("span", { textContent: say("This lecture has been updated.") });
    const button = create("button", {
      textContent: say("Reload"),
      onclick: () => location.reload(),
    });
    button.dataset.action = "reload";
    const offer = create("div", { className: "update" });
    offer.setAttribute("role", "status");
    offer.append(words, button);
    place.before(offer);
  }
}
