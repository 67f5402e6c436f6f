// The files that widgets need in Python's file system, each downloaded once.

/** @typedef {Record<string, string | Uint8Array>} Contents by path in the worker */

export class Files {
  /** @type {Map<string, Promise<any>>} */
  #downloads = new Map();

  /**
   * @param {string} address of the sources
   * @param {import("../shared/words.js").Say} say
   * @param {(url: URL) => Promise<Response>} obtain
   */
  constructor(address, say, obtain) {
    this.address = address;
    this.say = say;
    this.obtain = obtain;
  }

  /** The Python of every widget on this page, as published. @returns {Promise<Record<string, string>>} */
  sources() {
    return this.#download(this.address, (response) => response.json());
  }

  /**
   * @param {Record<string, string>} addresses of its data, by path in the worker
   * @returns {Promise<Contents>}
   */
  async neededFor(addresses) {
    const bytes = async (/** @type {Response} */ response) =>
      new Uint8Array(await response.arrayBuffer());
    const data = Object.entries(addresses).map(async ([path, url]) => [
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
      this.obtain(new URL(url, location.href))
        .then(read)
        .catch((error) => {
          this.#downloads.delete(url); // so that a retry really tries
          const name = decodeURIComponent(url.split("/").at(-1) ?? "");
          const reason = (error.cause ?? error).message;
          throw new Error(this.say("Could not download {name} ({reason})", { name, reason }));
        });
    this.#downloads.set(url, pending);
    return pending;
  }
}
