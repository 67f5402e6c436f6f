// The front page: what is saved on this device, and the reader's work as a file.
import { config, root, say } from "../lecture/config.js";
import { hasNoOrigin } from "../lecture/start/screen.js";
import { one } from "../shared/dom.js";
import { storeOf } from "../widget/editor/store.js";
import { transferTools } from "../widget/editor/transfer.js";
import { Work } from "../widget/editor/work.js";
import { showProgress } from "./progress.js";
import { showSaved } from "./saved.js";

const store = storeOf(root, config.preview);
const work = new Work(store);
work.addEventListener("change", () => showProgress(store));
for (const type of ["pageshow", "storage"]) addEventListener(type, () => showProgress(store));

if (!hasNoOrigin) {
  const device = one(document, ".device");
  device.hidden = false;
  one(device, ".work").append(transferTools(work, say));
  if (isSecureContext && !config.preview) {
    showSaved();
    // After a press, a browser's question about it is no surprise.
    device.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) navigator.storage.persist();
    });
  }
}
