// Modules that are loaded only when first needed.
import { offerReloadIfUpdated } from "./updates.js";

let retry = "";

/** @param {string} path from this folder */
export function importLazily(path) {
  return import(path + retry).catch((error) => {
    // A browser remembers that an import failed, so another try needs another address.
    retry = `?attempt=${Date.now()}`;
    offerReloadIfUpdated();
    throw error;
  });
}
