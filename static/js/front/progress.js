// How many of each lecture's challenges, exercises and questions this reader has got right.
import { doneKey } from "../lecture/refiling.js";
import { all, one } from "../shared/dom.js";

/** @param {import("../widget/editor/store.js").Store} store */
export function showProgress(store) {
  for (const tally of all(document, "[data-progress]")) {
    const { progress: kind = "", name: lecture = "", ids = "[]" } = tally.dataset;
    const keys = JSON.parse(ids).map((/** @type {string} */ id) => doneKey({ kind, lecture, id }));
    const done = keys.filter((/** @type {string} */ key) => store.get(key)).length;
    one(tally, "b").textContent = String(done);
    tally.style.setProperty("--done", String(done / keys.length));
    tally.toggleAttribute("data-complete", done === keys.length);
  }
}
