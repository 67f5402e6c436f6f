// Downloads the files that pack/compression.py has compressed. Browsers have no decoder for them.

export class Unpacker {
  /**
   * @param {import("./downloads.js").Downloads} downloads
   * @param {Promise<import("./engine.js").Manifest>} manifest
   */
  constructor(downloads, manifest) {
    this.downloads = downloads;
    const decoder = downloads.module("zstd.js").then(async ({ ZSTDDecoder }) => {
      const decoder = /** @type {import("zstddec").ZSTDDecoder} */ (new ZSTDDecoder());
      await decoder.init();
      return decoder;
    });
    /** Whoever asks for a file must also wait for this, to hear if it fails. */
    this.ready = Promise.all([decoder, manifest]);
  }

  /**
   * @param {string} name less its `.bin`
   * @param {() => void} [onArrived] the connection is free, though the file is not yet unpacked
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  file(name, onArrived) {
    return this.downloads.file(`${name}.bin`, async (response) => {
      const packed = new Uint8Array(await response.arrayBuffer());
      onArrived?.();
      const [decoder, { sizes }] = await this.ready;
      // It reports no errors. Told the size, it answers a damaged file with an empty one.
      const bytes = decoder.decode(packed, sizes[name]);
      if (bytes.length !== sizes[name]) throw new Error("not the file that was published");
      return /** @type {Uint8Array<ArrayBuffer>} */ (bytes);
    });
  }
}
