let retry = "";

/**
 * A bundle that is loaded only when first needed.
 * @param {string} address from the page
 */
export function importLazily(address) {
  return import(new URL(address, location.href) + retry).catch((error) => {
    // A browser remembers that an import failed, so another try needs another address.
    retry = `?attempt=${Date.now()}`;
    throw error;
  });
}
