// Starts Python's worker while the rest of the page is still arriving. js/python.js takes it over.
{
  const { src, dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);

  window.launchWorker = () => {
    const worker = new Worker(new URL("../worker/worker.js", src), { type: "module" });
    /** @type {Event[]} */
    const early = [];
    worker.onmessage = worker.onerror = (/** @type {Event} */ event) => early.push(event);
    const page = { address: location.href, served: Boolean(navigator.serviceWorker?.controller) };
    worker.postMessage({ start: JSON.parse(dataset.start ?? ""), page });
    return { worker, early };
  };

  if (!document.documentElement.matches(".receiver, .on-disk")) {
    try {
      window.firstWorker = window.launchWorker();
    } catch {
      // js/python.js tries again, and tells the reader why it cannot.
    }
  }
}
