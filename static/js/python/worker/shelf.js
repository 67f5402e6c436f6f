// Where a site keeps a snapshot, with the WebAssembly that it runs on, unpacked, and the widgets' bytecode.
// Without storage, or room in it, every start is a first one.

const REST_MS = 500; // the figures come first
const LONGEST_WAIT_MS = 4000; // a reader who never rests must still get a quick return

export class Shelf {
  /**
   * @param {URL} root the site's
   * @param {URL[]} [inputs] what Python is started from; each address holds a hash of its content
   * @param {boolean} [hasPackages] the latest of those has a place beside the plain one
   */
  constructor(root, inputs = [], hasPackages = false) {
    this.cacheName = `pizarra:${root.pathname}:python`;
    this.address = new URL(hasPackages ? "packages-snapshot" : "snapshot", root);
    // Another browser may have other WebAssembly features, and Pyodide sets itself up by those.
    this.version = encodeURI([...inputs, import.meta.url, navigator.userAgent].join());
  }

  /** @returns {Promise<import("./snapshot.js").Snapshot | undefined>} */
  async find() {
    try {
      const saved = await this.#take(this.address);
      return {
        layout: JSON.parse(decodeURI(saved.headers.get("Layout") ?? "")),
        memory: /** @type {ReadableStream<Uint8Array>} */ (saved.body),
      };
    } catch {
      return;
    }
  }

  /** @param {string} name of a module that was kept with the snapshot */
  async compile(name) {
    return WebAssembly.compileStreaming(this.#take(`${this.address}/${name}`));
  }

  /**
   * @param {() => ReturnType<typeof import("./snapshot.js").takeSnapshot>} take called at once
   * @param {Map<string, Uint8Array<ArrayBuffer>>} modules by name
   */
  async keep(take, modules) {
    try {
      const { layout, memory } = take();
      await rest();
      await this.discard(this.address);
      const cache = await caches.open(this.cacheName);
      const Version = this.version;
      for (const [name, bytes] of modules) {
        const headers = { Version, "Content-Type": "application/wasm" };
        await cache.put(`${this.address}/${name}`, new Response(bytes, { headers }));
      }
      // Last, so that whoever finds it finds the rest.
      const headers = { Version, Layout: encodeURI(JSON.stringify(layout)) };
      await cache.put(this.address, new Response(memory, { headers }));
    } catch {
      // There is no storage, or no room. Only the quicker start is lost.
      await this.discard(this.address).catch(() => {});
    }
  }

  /** @param {string} name as given to `keepLatest` */
  read(name) {
    return this.#take(`${this.address}/${name}`)
      .then((saved) => saved.arrayBuffer())
      .catch(() => {});
  }

  /**
   * Keeps a small file beside the snapshot, whenever the worker comes to rest, until that fails.
   * @param {string} name
   * @param {() => Uint8Array<ArrayBuffer> | undefined} latest nothing, if it has not changed
   */
  async keepLatest(name, latest) {
    try {
      for (;;) {
        await rest();
        const asked = new Promise((resolve) =>
          addEventListener("message", resolve, { once: true }),
        );
        const bytes = latest();
        if (bytes) {
          await this.#take(this.address); // or its room has been needed
          const file = new Response(bytes, { headers: { Version: this.version } });
          await (await caches.open(this.cacheName)).put(`${this.address}/${name}`, file);
        }
        await asked;
      }
    } catch {
      // As in `keep`.
    }
  }

  /**
   * Not the whole cache: that would keep its room for as long as the worker has it open.
   * @param {URL} [only] the address of one snapshot
   */
  async discard(only) {
    const cache = await caches.open(this.cacheName);
    for (const request of await cache.keys())
      if (request.url.startsWith(only?.href ?? "")) await cache.delete(request);
  }

  /** @param {URL | string} address */
  async #take(address) {
    const saved = await caches.match(address, { cacheName: this.cacheName });
    if (saved?.headers.get("Version") !== this.version) throw new Error(`${address} is not kept`);
    return saved;
  }
}

/** Waits until the worker has not been asked anything for a moment. */
async function rest() {
  const deadline = performance.now() + LONGEST_WAIT_MS;
  for (let wasAsked = true; wasAsked && performance.now() < deadline; ) {
    wasAsked = await new Promise((resolve) => {
      addEventListener("message", () => resolve(true), { once: true });
      setTimeout(resolve, REST_MS, false);
    });
  }
}
