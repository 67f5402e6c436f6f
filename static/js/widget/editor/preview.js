// In the preview, the author's saved file wins over what was typed in the browser, which is kept.
import { Store } from "./store.js";

/**
 * @param {import("./work.js").Work} work
 * @param {string} address of the page's sources
 */
export function preferSavedFiles(work, address) {
  const changedOnDisk = Object.keys(work.published).filter((path) => {
    const version = work.versionOf(path);
    return version && version.base !== work.published[path];
  });
  // A text that the author has copied to the file is no longer an edit, and running it says so.
  work.run(changedOnDisk.filter((path) => !work.isBehind(path)));
  work.setAside(changedOnDisk, "preview");

  // The first release filed the preview's edits under that address.
  const old = new Store("pizarra:");
  for (const key of old.keys()) {
    const [, sources, path] = key.match(/^(.*\/python\.json):edit:(.*)/) ?? [];
    if (!path || !(path in work.published)) continue;
    const isCurrent = sources === address;
    const base = isCurrent ? work.published[path] : undefined;
    const files = { [path]: { edit: old.get(key), draft: null, base, widgets: [] } };
    if (isCurrent) work.use(files);
    else work.keep(files, "preview");
    if (work.isSaved) old.write({ [key]: null });
  }
}
