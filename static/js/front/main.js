// The front page: what is saved on this device, and the reader's work as a file.
import { config, root, say } from "../lecture/config.js";
import { enableHandIn } from "../lecture/hand-in.js";
import { refile } from "../lecture/refiling.js";
import { hasNoOrigin } from "../lecture/start/screen.js";
import { one } from "../shared/dom.js";
import { storeOf } from "../widget/editor/store.js";
import { transferTools } from "../widget/editor/transfer.js";
import { Work } from "../widget/editor/work.js";
import { showProgress } from "./progress.js";
import { showSaved } from "./saved.js";
import { showStrays } from "./strays.js";

const store = storeOf(root, config.preview);
const work = new Work(store);
function follow() {
  store.pull();
  refile(store, work, config.work);
  showProgress(store);
  showStrays(store, work, config.work);
}
work.addEventListener("change", follow);
for (const type of ["pageshow", "storage"]) addEventListener(type, follow);

if (!hasNoOrigin) {
  const device = one(document, ".device");
  device.hidden = false;
  one(device, ".work").append(transferTools(work, say));
  enableHandIn(store, work, say);
  if (isSecureContext && !config.preview) {
    showSaved();
    // After a press, a browser's question about it is no surprise.
    device.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) navigator.storage.persist();
    });
  }
}
