// The quiet indicator of Python's progress, in the bar.
import { say } from "./config.js";
import { one } from "./dom.js";
import { download } from "./python/worker/downloads.js";
import { offerReloadIfUpdated, watchFailures } from "./updates.js";

/** @param {import("./python.js").Python} python */
export function showStatus(python) {
  const indicator = one(document, "[data-python]");
  const words = one(indicator, "[role=status]");
  const retry = one(indicator, "[data-action=retry]");
  const recover = async () => {
    if (python.status !== "failed") return;
    // The worker gets past a bad answer in the browser's own cache, except for its own script.
    if (!python.reason.startsWith("Could not load")) {
      const script = new URL("python/worker/worker.js", import.meta.url);
      await download(script, (response) => response.blob(), { cache: "reload" }).catch(() => {});
    }
    if (python.status === "failed") python.start();
  };
  retry.addEventListener("click", recover);
  addEventListener("online", recover);
  // A new service worker does not serve a spoiled copy that the old one may have.
  navigator.serviceWorker?.addEventListener("controllerchange", recover);
  watchFailures();

  python.addEventListener("status", () => {
    const { status, progress, reason } = python;
    const percent = Math.round(100 * progress);
    indicator.dataset.python = status;
    indicator.style.setProperty("--at", String(progress));
    retry.hidden = status !== "failed";
    words.ariaBusy = String(status === "loading"); // a screen reader need not hear each percent
    words.textContent = {
      loading:
        percent < 100 ? say("Loading Python… {percent}%", { percent }) : say("Starting Python…"),
      ready: say("Python is live"),
      failed: say("Python could not start: {reason}", { reason }),
    }[status];
    if (status === "failed") offerReloadIfUpdated();
  });
}
