import { one } from "../shared/dom.js";

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Opens a dialog in place of any other, or closes it. Returns whether it is now open.
 * @param {string} selector
 */
export function toggleDialog(selector) {
  const dialog = /** @type {HTMLDialogElement} */ (one(document, selector));
  const opens = !dialog.open;
  closeDialogs();
  if (opens) dialog.showModal();
  return opens;
}
