// Fetches Python's files, counting their bytes and noticing a connection that has died.
import { Saved } from "./saved.js";

const STALL_SECONDS = 60;
const REPORT_MS = 200; // each report makes the page paint

/** plain.js puts another in its place for a while. */
export const browserFetch = fetch.bind(globalThis);

/** The fault of the network or the host, so that trying again may help. */
export class DownloadError extends Error {
  /**
   * @param {string} file its name, or a whole address
   * @param {unknown} cause
   */
  constructor(file, cause) {
    const name = file.replace(/^https?:.*\//, "");
    super(`Could not load ${name} (${cause instanceof Error ? cause.message : cause})`, { cause });
  }
}

/**
 * One file, with the same guard against a connection that has died.
 * @template T
 * @param {URL} url
 * @param {(response: Response) => Promise<T>} read
 * @param {RequestInit} [options]
 */
export async function download(url, read, options) {
  const ignore = () => {};
  const downloads = new Downloads(url, ignore, ignore);
  const name = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  return downloads.watch(downloads.file(name, read, options));
}

export class Downloads {
  /** The bytes that will arrive in all, once that is known. */
  expected = Infinity;
  /** How much longer Python may work in silence, with nothing left to download. */
  spareMinutes = 0;
  /** Whether the service worker is answering, so that a saved file will not be downloaded. */
  served = false;
  #received = 0;
  /** @type {Set<string>} */
  #askedFor = new Set();
  /** Names of the files that are on their way. @type {string[]} */
  #pending = [];
  #reportedAt = performance.now();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #giveUp = () => {};

  /**
   * @param {URL} folder
   * @param {(fraction: number) => void} onProgress
   * @param {(waiting: boolean) => void} onWaiting
   */
  constructor(folder, onProgress, onWaiting) {
    this.folder = folder;
    this.onProgress = onProgress;
    this.onWaiting = onWaiting;
  }

  /**
   * Waits for a task that uses these downloads, but not once nothing has arrived for a long time.
   * @template T
   * @param {Promise<T>} task
   * @returns {Promise<T>}
   */
  async watch(task) {
    const seconds = STALL_SECONDS + 60 * this.spareMinutes;
    try {
      return await new Promise((resolve, reject) => {
        this.#giveUp = () => {
          const [name] = this.#pending;
          if (!name && this.spareMinutes-- > 0) return this.#restartTimer();
          const silence = `nothing has arrived for ${STALL_SECONDS} seconds`;
          const hang = `Python was still starting after ${seconds} seconds`;
          reject(name ? new DownloadError(name, silence) : new Error(hang));
        };
        this.#restartTimer();
        task.then(resolve, reject);
      });
    } finally {
      clearTimeout(this.#timer);
      this.onProgress = () => {}; // a task that has failed may leave downloads running
    }
  }

  /**
   * Downloads a file and hands it to `read` while it is still arriving.
   * @template T
   * @param {string} name
   * @param {(response: Response) => Promise<T>} read
   * @param {RequestInit} [options]
   */
  async file(name, read, options) {
    const url = new URL(name, this.folder);
    const arriving = this.#fetch(url, read, options).catch(() =>
      // The bad answer may have come from the browser's own cache, which would go on giving it.
      this.#fetch(url, read, { ...options, cache: "reload" }),
    );
    return this.#track(name, arriving);
  }

  /** @param {string} name */
  module(name) {
    const url = new URL(name, this.folder);
    const arriving = import(url.href).catch(async () => {
      await this.#fetch(url, (response) => response.blob(), { cache: "reload" });
      return import(`${url}#again`); // a browser remembers that the first address failed
    });
    return this.#track(name, arriving);
  }

  /**
   * Blocks until the file is here, as an `import` statement must. Only workers may do this.
   * @param {string} name
   * @returns {ArrayBuffer}
   */
  atOnce(name) {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(name, this.folder), false);
    request.responseType = "arraybuffer";
    request.timeout = STALL_SECONDS * 1000;
    // Python asks again only if what it got was of no use.
    if (this.#askedFor.has(name)) request.setRequestHeader("Cache-Control", "no-cache");
    this.#askedFor.add(name);
    this.onWaiting(true);
    try {
      request.send();
    } finally {
      this.onWaiting(false);
    }
    if (request.status !== 200) throw new DownloadError(name, `HTTP ${request.status}`);
    return request.response;
  }

  /**
   * @template T
   * @param {string} name
   * @param {Promise<T>} arriving
   */
  async #track(name, arriving) {
    this.#pending.push(name);
    try {
      return await arriving;
    } catch (cause) {
      throw new DownloadError(name, cause);
    } finally {
      this.#pending.splice(this.#pending.indexOf(name), 1);
    }
  }

  /**
   * @template T
   * @param {URL} url
   * @param {(response: Response) => Promise<T>} read
   * @param {RequestInit} [options]
   */
  async #fetch(url, read, options) {
    const [response, saved] = await Promise.all([
      browserFetch(url, options),
      this.served && this.#isSaved(url),
    ]);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    if (saved) {
      this.onProgress(1); // counting its bytes would take longer than reading them
      return read(response);
    }
    // Probably a sign-in page. But some hosts call any file HTML, so the last try is read anyway.
    const isHtml = response.headers.get("Content-Type")?.startsWith("text/html");
    if (isHtml && !url.pathname.endsWith(".html") && options?.cache !== "reload") {
      await response.body?.cancel();
      throw new Error("HTML");
    }
    const [, result] = await Promise.all([this.#count(response.clone()), read(response)]);
    return result;
  }

  #restartTimer() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#giveUp, STALL_SECONDS * 1000);
  }

  /** @param {Response} response */
  async #count(response) {
    const write = (/** @type {Uint8Array} */ chunk) => {
      this.#restartTimer();
      this.#received += chunk.length;
      const fraction = Math.min(1, this.#received / this.expected);
      if (!fraction) return; // the total is not known yet
      if (fraction < 1 && performance.now() < this.#reportedAt + REPORT_MS) return;
      this.#reportedAt = fraction < 1 ? performance.now() : Infinity;
      this.onProgress(fraction);
    };
    await response.body?.pipeTo(new WritableStream({ write }));
  }

  /**
   * Whether offline.js has saved this file of the runtime, whose folder is assets/HASH/.
   * @param {URL} url
   */
  #isSaved(url) {
    return new Saved(new URL("../..", this.folder)).digestOf(url).then(Boolean, () => false);
  }
}
