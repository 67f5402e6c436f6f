// A feature's script is loaded only by lectures that use it, and may run before the lecture's own.

/**
 * Never calls back on a page that is not a running lecture, such as a handout.
 * @param {(lecture: typeof pizarra) => void} callback
 */
export function whenStarted(callback) {
  if ("pizarra" in window) callback(pizarra);
  else addEventListener("pizarra:started", () => callback(pizarra), { once: true });
}
