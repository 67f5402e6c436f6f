// Starts Python, with NumPy and the kit: our own quick way or, if that breaks, Pyodide's.
import { DownloadError, Downloads } from "./downloads.js";
import { restoreInstantiation } from "./engine.js";
import { startPacked } from "./packed.js";
import { startPlain } from "./plain.js";

const MINUTES_FOR_PACKAGES = 5; // SciPy alone has a hundred libraries to compile

/**
 * @typedef {object} Site
 * @property {URL} root
 * @property {URL} runtime its runtime pack
 * @property {URL} kit the kit's source
 * @property {import("./packages.js").Packages | null} packages
 * @property {boolean} served whether its service worker is answering
 * @property {boolean} ios whether it is open on an iPhone or iPad
 */

/**
 * Rejects with a reason that can be shown to the reader.
 * @param {Site} site
 * @param {(fraction: number) => void} onProgress told how much has been downloaded
 * @param {(waiting: boolean) => void} onWaiting told when an import starts and stops downloading
 * @param {() => void} [onFallback] told if it takes files that are not in the offline copy
 */
export async function startPython(site, onProgress, onWaiting, onFallback) {
  if (!globalThis.WebAssembly) throw new Error("This browser has WebAssembly turned off");

  const { packages } = site;
  const attempt = (/** @type {typeof startPlain} */ start) => {
    const downloads = new Downloads(new URL(`${site.runtime}/`), onProgress, onWaiting);
    // The runtime may be saved when the packages are not, so then every byte is counted.
    downloads.served = site.served && !packages;
    downloads.spareMinutes = packages ? MINUTES_FOR_PACKAGES : 0;
    return downloads.watch(start(site, downloads));
  };
  if (packages && !packages.index) return attempt(startPlain);
  return attempt(startPacked).catch((error) => {
    if (error instanceof DownloadError) throw error; // a larger download would fare no better
    console.warn("The quick start failed. Starting plain Pyodide instead.", error);
    restoreInstantiation();
    onFallback?.();
    return attempt(startPlain);
  });
}
