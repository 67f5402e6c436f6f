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
    const size = this.ready.then(([, { sizes }]) => sizes[name]);
    size.catch(() => {}); // it is heard of through `ready`
    return this.sized(`${name}.bin`, size, onArrived);
  }

  /**
   * @param {string} address
   * @param {number | Promise<number>} size once unpacked
   * @param {() => void} [onArrived]
   */
  sized(address, size, onArrived) {
    return this.downloads.file(address, async (response) => {
      const packed = await response.arrayBuffer();
      onArrived?.();
      return unpack((await this.ready)[0], packed, await size);
    });
  }

  /**
   * @param {import("zstddec").ZSTDDecoder} decoder
   * @param {string} address
   * @param {number} size
   */
  atOnce(decoder, address, size) {
    return unpack(decoder, this.downloads.atOnce(address), size);
  }
}

/**
 * @param {import("zstddec").ZSTDDecoder} decoder
 * @param {ArrayBuffer} packed
 * @param {number} size
 */
function unpack(decoder, packed, size) {
  // It reports no errors. Told the size, it answers a damaged file with an empty one.
  const bytes = size ? decoder.decode(new Uint8Array(packed), size) : new Uint8Array();
  if (bytes.length !== size) throw new Error("not the file that was published");
  return /** @type {Uint8Array<ArrayBuffer>} */ (bytes);
}
