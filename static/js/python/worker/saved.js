// The cache of a site's saved lectures, which service-worker.js serves.

// A checked file's digest is kept on its request. The response stays the one that the host sent,
// because only beside such a one does the browser keep the code that it compiled.
const DIGEST = "Pizarra-Digest";
const ANY = { ignoreVary: true };

export class Saved {
  /** @param {URL} root the site's */
  constructor(root) {
    // Sibling sites share an origin. We change only this cache, and the shelf's.
    this.name = `pizarra:${root.pathname}`;
  }

  /** @param {URL | string} url */
  async get(url) {
    return caches.match(url, { ...ANY, cacheName: this.name });
  }

  /**
   * Nothing, unless the file is here and has been checked.
   * @param {URL} url
   */
  async digestOf(url) {
    const [request] = await (await caches.open(this.name)).keys(url, ANY);
    return request?.headers.get(DIGEST);
  }

  /** The same for every file that is here, by address. */
  async digests() {
    const requests = await (await caches.open(this.name)).keys();
    return new Map(requests.map(({ url, headers }) => [url, headers.get(DIGEST)]));
  }

  /**
   * @param {URL} url
   * @param {Response} response
   * @param {string} digest that it has been checked against
   */
  async put(url, response, digest) {
    const request = new Request(url, { headers: { [DIGEST]: digest } });
    await (await caches.open(this.name)).put(request, response);
  }

  /** @param {URL | string} url */
  async delete(url) {
    await (await caches.open(this.name)).delete(url, ANY);
  }
}
