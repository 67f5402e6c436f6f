// Files that are listed at once, and whose content comes when one of them is first read.

const WRITTEN_MS = 1e12; // as in builder/site/rehearsal.py
const INPUT_OUTPUT_ERROR = 29;

/**
 * A path that is already there is left as it is.
 * @param {import("./engine.js").Emscripten} FS
 * @param {Record<string, number>} sizes by path, of files that lie end to end
 * @param {() => Uint8Array} obtain all of them; asked again if it throws
 */
export function listFiles(FS, sizes, obtain) {
  /** @type {Uint8Array | undefined} */
  let whole;
  const read = () => {
    try {
      whole ??= obtain();
      return whole;
    } catch {
      throw new FS.ErrnoError(INPUT_OUTPUT_ERROR);
    }
  };
  let [end, folderPath, folder] = [0, "", FS.root];
  for (const [path, size] of Object.entries(sizes)) {
    const [start, cut] = [end, path.lastIndexOf("/")];
    end += size;
    if (folderPath !== path.slice(0, cut)) {
      folderPath = path.slice(0, cut);
      FS.mkdirTree(folderPath);
      folder = FS.lookupPath(folderPath).node;
    }
    const name = path.slice(cut + 1);
    if (Object.hasOwn(folder.contents, name)) continue;
    const node = folder.node_ops.mknod(folder, name, 0o100644, 0);
    const set = (/** @type {Uint8Array} */ value) =>
      Object.defineProperty(node, "contents", { value, writable: true });
    const get = () => set(read().subarray(start, start + size)).contents;
    Object.defineProperty(node, "contents", { get, set, configurable: true });
    Object.assign(node, { usedBytes: size, mtime: WRITTEN_MS });
  }
}
