// Starts Python by Pyodide's documented means alone: slower than packed.js, and less to go wrong.
import { packagesOf, write } from "./archives.js";
import { browserFetch, download } from "./downloads.js";
import { downloadScripts } from "./engine.js";
import { importAhead } from "./packages.js";

/**
 * Loads every package in plain/pyodide-lock.json, with the lecture's own over them, and then the kit.
 * @param {import("./runtime.js").Site} site
 * @param {import("./downloads.js").Downloads} downloads
 */
export async function startPlain({ kit, ios, packages }, downloads) {
  const json = (/** @type {Response} */ response) => response.json();
  const [manifest, lock, sources, { loadPyodide, createPyodideModule }] = await Promise.all([
    downloads.file("plain/manifest.json", json),
    downloads.file("plain/pyodide-lock.json", json),
    download(kit, json),
    downloadScripts(downloads, "plain/pyodide.asm.js", ios),
  ]);
  Object.assign(lock.packages, packages?.lock);
  downloads.expected = Object.values(lock.packages).reduce(
    (sum, { size }) => sum + size,
    manifest.bytesBeforePackages,
  );

  const python = await fetchingThrough(downloads, manifest.hashes, async () => {
    const python = await loadPyodide({
      indexURL: `${downloads.folder}plain/`,
      packageBaseUrl: `${downloads.folder}plain/`,
      lockFileContents: lock,
      createPyodideModule,
    });
    /** loadPackage resolves even if it fails. @type {string[]} */
    const errors = [];
    await python.loadPackage(Object.keys(lock.packages), {
      errorCallback: (message) => errors.push(message),
    });
    if (errors.length) throw new Error(errors.join(" "));
    return python;
  });
  write(python.FS, packagesOf(python), Object.entries(sources));
  python.pyimport("importlib").invalidate_caches();
  python.pyimport("pizarra.kit.session");
  for (const name of packages?.imports ?? []) {
    downloads.onProgress(1);
    try {
      importAhead(python, [name]);
    } catch {
      // The widget that needs it will say so, at its own line.
    }
  }
  return python;
}

/**
 * Pyodide reports no progress, and waits for ever if its WebAssembly fails to arrive or comes with
 * the wrong type. So while `task` runs, what it fetches is downloaded and checked here.
 * @template T
 * @param {import("./downloads.js").Downloads} downloads
 * @param {Record<string, string>} hashes by file name, of those for which Pyodide gives none
 * @param {() => Promise<T>} task
 * @returns {Promise<T>}
 */
async function fetchingThrough(downloads, hashes, task) {
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = (url, options) => {
        const name = String(url).replace(downloads.folder.href, "");
        const read = async (/** @type {Response} */ response) => {
          await check(response.clone(), options?.integrity ?? hashes[name]);
          return name.endsWith(".wasm") ? asWasm(response) : response;
        };
        return new Promise((answer) => downloads.file(name, read).then(answer, reject));
      };
      task().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = browserFetch;
  }
}

/**
 * A browser refuses any type but this exact one, which some hosts do not know; yet only for the
 * host's own response does it keep the machine code.
 * @param {Response} response
 */
function asWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  const isLabelled = response.headers.get("Content-Type") === headers["Content-Type"];
  return isLabelled ? response : new Response(response.body, { headers });
}

/**
 * Given the hash, the download itself would hide its progress; and crypto.subtle needs HTTPS.
 * @param {Response} response
 * @param {string} integrity
 */
async function check(response, integrity) {
  const copy = URL.createObjectURL(await response.blob());
  try {
    await browserFetch(copy, { integrity });
  } catch {
    throw new Error("not the file that was published");
  } finally {
    URL.revokeObjectURL(copy);
  }
}
