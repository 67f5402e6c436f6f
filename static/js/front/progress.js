// How many of each lecture's challenges, exercises and questions this reader has got right.
import { all, one } from "../shared/dom.js";

/** @param {import("../widget/editor/store.js").Store} store */
export function showProgress(store) {
  store.pull();
  for (const tally of all(document, "[data-progress]")) {
    const keys = /** @type {string[]} */ (JSON.parse(tally.dataset.keys ?? "[]"));
    const done = keys.filter((key) => store.get(key)).length;
    one(tally, "b").textContent = String(done);
    tally.style.setProperty("--done", String(done / keys.length));
    tally.toggleAttribute("data-complete", done === keys.length);
  }
}
