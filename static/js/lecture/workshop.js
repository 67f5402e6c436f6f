// Joins a page's editor panel to the reader's saved work.
import { one } from "../shared/dom.js";
import { transferTools } from "../widget/editor/transfer.js";
import { Workshop } from "../widget/editor/workshop.js";
import { config, say } from "./config.js";

/**
 * @param {import("../python/python.js").Python} python
 * @param {import("../widget/editor/store.js").Store} store
 */
export function openWorkshop({ files }, store) {
  const [panel, script] = [one(document, ".editor"), `${config.assets}/pizarra/editor.js`];
  const workshop = new Workshop({ store, files, panel, script, preview: config.preview });
  one(panel, "footer").append(transferTools(workshop.work, say));
  return workshop;
}
