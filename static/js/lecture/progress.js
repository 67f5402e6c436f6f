// What a reader has got right, which the front page counts. Translations share it.
import { config } from "./config.js";
import { doneKey } from "./refiling.js";

/** @typedef {import("../widget/editor/store.js").Store} Store */

/**
 * @param {Store} store
 * @param {"challenge" | "exercise" | "quiz"} kind
 * @param {string} id
 */
export function noteDone(store, kind, id) {
  const key = doneKey({ kind, lecture: config.name, id });
  if (!store.get(key)) store.write({ [key]: "1" });
}

/**
 * @param {Store} store
 * @param {import("./address.js").Widgets} widgets
 */
export function noteChallenges(store, widgets) {
  for (const [id, widget] of widgets) {
    widget.addEventListener("result", () => {
      if (widget.hasMetGoal && !widget.result.isGiven) noteDone(store, "challenge", id);
    });
  }
}
