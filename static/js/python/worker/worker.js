// The worker: boots the Python that its name describes, then passes requests to kit/session.py.
import { write } from "./archives.js";
import { startPython } from "./runtime.js";

/**
 * @typedef {{progress: number} | {ready: true} | {fallback: true} | {fatal: string} | {reply: string} | {downloading: boolean} | {missing: string} | string} Message
 *   A string is from Python: the student's version of an exercise that is now running
 */

const WIDGETS = "/widgets";

/** @type {import("pyodide").PyodideAPI} */
let python;
/** @type {(request: string) => import("pyodide/ffi").PyBuffer} */
let handle;
/** @type {() => void} */
let forgetModules;

/** @param {Message} message */
const tell = (message) => postMessage(message);

const [urls, page] = JSON.parse(self.name);
start(urls, page).catch(giveUp);

addEventListener("message", ({ data }) => {
  try {
    write(python.FS, WIDGETS, data.files);
    if (data.replaces) forgetModules();
    const reply = handle(data.request);
    tell({ reply: new TextDecoder().decode(reply.toJs()) });
    reply.destroy();
  } catch (error) {
    giveUp(error);
  }
});

/** A widget's own exception comes back as a reply. This is Python itself giving way. @param {unknown} error */
function giveUp(error) {
  const lines = (error instanceof Error ? error.message : String(error)).trim().split("\n");
  tell({ fatal: lines.at(-1) ?? "" });
}

/**
 * @param {import("../python.js").PythonSpec} urls
 * @param {{address: string, served: boolean, ios: boolean}} page what they are relative to, whether
 *   our service worker answers it, and whether it is on an iPhone or iPad
 */
async function start(urls, page) {
  const absolute = (/** @type {string} */ url) => new URL(url, page.address);
  const [root, runtime, kit] = [urls.root, urls.runtime, urls.kit].map(absolute);
  const { packages } = urls;
  for (const entry of Object.values(packages?.lock ?? {})) {
    entry.file_name = absolute(entry.file_name).href;
  }
  if (packages?.index) packages.index = absolute(packages.index).href;
  python = await startPython(
    { root, runtime, kit, packages, served: page.served, ios: page.ios },
    (progress) => tell({ progress }),
    (downloading) => tell({ downloading }),
    () => tell({ fallback: true }),
  );
  python.pyimport("sys").path_importer_cache.clear(); // its folder listings are out of date
  ({ handle, forget_modules: forgetModules } = python.pyimport("pizarra.kit.session"));
  tell({ ready: true });
}
