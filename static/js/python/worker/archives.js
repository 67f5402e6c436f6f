// Reads the archives that pack/archives.py makes, and puts files where Python finds them.

/** @typedef {[path: string, content: Uint8Array][]} Archive */

/** Python's library folder. @param {{info: {python: string}}} lock Pyodide's, or what has its `info` */
export const libOf = ({ info }) => `/lib/python${info.python.split(".", 2).join(".")}`;

/** @param {import("pyodide").PyodideAPI} python */
export const packagesOf = (python) => `${libOf(python.lockfile)}/site-packages`;

/**
 * An archive is one line of JSON, {path: size}, then the files end to end.
 * @param {Uint8Array} bytes
 * @returns {Archive}
 */
export function readArchive(bytes) {
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(sizes).map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

/**
 * @param {any} FS Emscripten's file system
 * @param {string} folder
 * @param {[path: string, content: string | Uint8Array][]} files
 */
export function write(FS, folder, files) {
  const parents = new Set(files.map(([name]) => name.slice(0, name.lastIndexOf("/") + 1)));
  for (const parent of parents) FS.mkdirTree(`${folder}/${parent}`);
  for (const [name, content] of files) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    FS.writeFile(`${folder}/${name}`, bytes, { canOwn: true });
  }
}
