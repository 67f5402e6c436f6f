// What the lecturer's tools know again after a reload. A lecture that is opened anew starts afresh.

const keyOf = (/** @type {string} */ name) => `pizarra:${location.pathname}:${name}`;

/**
 * @template T
 * @param {string} name
 * @param {T} fresh
 * @returns {T}
 */
export function recall(name, fresh) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  try {
    if (arrival?.type === "navigate") sessionStorage.removeItem(keyOf(name));
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "null") ?? fresh;
  } catch {
    return fresh; // storage is blocked
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // Storage is blocked: it lasts until the next page.
  }
}
