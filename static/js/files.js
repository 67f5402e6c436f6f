// The files that widgets need in Python's file system, each downloaded once.
import { say } from "./config.js";
import { digestOf, downloadGenuine, savedAsset } from "./genuine.js";

/** @typedef {Record<string, string | Uint8Array>} Contents by path in the worker */

export class Files {
  /** @type {Map<string, Promise<any>>} */
  #downloads = new Map();

  /** @param {import("./config.js").PythonSpec} spec */
  constructor(spec) {
    this.spec = spec;
  }

  /** The Python of every widget on this page, as published. @returns {Promise<Record<string, string>>} */
  sources() {
    return this.#download(this.spec.sources, (response) => response.json());
  }

  /**
   * @param {import("./widget.js").Widget} widget
   * @returns {Promise<Contents>}
   */
  async neededBy({ spec }) {
    const bytes = async (/** @type {Response} */ response) =>
      new Uint8Array(await response.arrayBuffer());
    const data = Object.entries(spec.data).map(async ([path, url]) => [
      path,
      await this.#download(url, bytes),
    ]);
    const [sources, ...files] = await Promise.all([this.sources(), ...data]);
    // All of the page's Python, so that an edit can import what its neighbours do.
    return { ...sources, ...Object.fromEntries(files) };
  }

  /**
   * @param {string} url
   * @param {(response: Response) => Promise<unknown>} read
   */
  #download(url, read) {
    const pending =
      this.#downloads.get(url) ??
      obtain(new URL(url, location.href))
        .then(read)
        .catch((error) => {
          this.#downloads.delete(url); // so that a retry really tries
          const name = decodeURIComponent(url.split("/").at(-1) ?? "");
          const reason = (error.cause ?? error).message;
          throw new Error(say("Could not download {name} ({reason})", { name, reason }));
        });
    this.#downloads.set(url, pending);
    return pending;
  }
}

/** @param {URL} url */
async function obtain(url) {
  const digest = digestOf(url);
  const copy = await savedAsset(url, digest).catch(() => {}); // storage may be blocked
  return copy ?? downloadGenuine(url, digest);
}
