// Where a site keeps its one snapshot. Without storage, or room in it, every start is a first one.

const DELAY_MS = 500; // the first figures come first

export class Shelf {
  /**
   * @param {URL} root the site's
   * @param {URL[]} [inputs] what Python is started from; each address holds a hash of its content
   */
  constructor(root, inputs = []) {
    this.cacheName = `pizarra:${root.pathname}:python`;
    this.address = new URL("snapshot", root);
    // Another browser may have other WebAssembly features, and Pyodide sets itself up by those.
    this.version = encodeURI([...inputs, import.meta.url, navigator.userAgent].join());
  }

  /** @returns {Promise<import("./snapshot.js").Snapshot | undefined>} */
  async find() {
    try {
      const saved = await caches.match(this.address, { cacheName: this.cacheName });
      if (!saved?.body || saved.headers.get("Version") !== this.version) return;
      return {
        layout: JSON.parse(decodeURI(saved.headers.get("Layout") ?? "")),
        memory: saved.body,
      };
    } catch {
      return;
    }
  }

  /** @param {() => ReturnType<typeof import("./snapshot.js").takeSnapshot>} take called at once */
  async keep(take) {
    try {
      const { layout, memory } = take();
      await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
      const headers = { Version: this.version, Layout: encodeURI(JSON.stringify(layout)) };
      const cache = await caches.open(this.cacheName);
      await cache.put(this.address, new Response(new Blob(memory), { headers }));
    } catch {
      // There is no storage, or no room. Only the quicker start is lost.
    }
  }

  /** Not the whole cache: that would keep its room for as long as the worker has it open. */
  async discard() {
    await (await caches.open(this.cacheName)).delete(this.address);
  }
}
