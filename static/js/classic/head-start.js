// Starts Python's worker while the rest of the page is still arriving. js/python.js takes it over.
{
  const { src, dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);
  // An iPad calls itself a Mac. Only its touch screen tells, and a worker cannot ask about that.
  const device = `${navigator.userAgent} ${navigator.platform}`;
  const ios =
    /iPhone|iPad|iPod/.test(device) || (device.includes("Mac") && navigator.maxTouchPoints > 0);

  window.launchWorker = () => {
    const worker = new Worker(new URL("../python/worker/worker.js", src), { type: "module" });
    /** @type {Event[]} */
    const early = [];
    worker.onmessage = worker.onerror = (/** @type {Event} */ event) => early.push(event);
    const served = Boolean(navigator.serviceWorker?.controller);
    const page = { address: location.href, served, ios };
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
