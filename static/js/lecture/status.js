// The quiet indicator of Python's progress, in the bar.

import { one } from "../shared/dom.js";
import { say } from "./config.js";
import { offerReloadIfUpdated, watchFailures } from "./updates.js";

const ABOUT_PYTHON = [
  "Loading Python… {percent}%",
  "Starting Python…",
  "Python could not start: {reason}",
];
const ABOUT_PACKAGES = [
  "Loading packages… {percent}%",
  "Starting packages…",
  "Some figures could not start: {reason}",
];

/**
 * @param {import("../python/python.js").Python} python
 * @param {import("./address.js").Widgets} widgets
 */
export function showStatus(python, widgets) {
  const indicator = one(document, "[data-python]");
  const words = one(indicator, "[role=status]");
  const retry = one(indicator, "[data-action=retry]");
  const recover = () => python.recover();
  retry.addEventListener("click", recover);
  addEventListener("online", recover);
  // A new service worker does not serve a spoiled copy that the old one may have.
  navigator.serviceWorker?.addEventListener("controllerchange", recover);
  for (const widget of widgets.values()) watchFailures(widget);

  const show = () => {
    const { status, progress, reason } = python;
    const percent = Math.round(100 * progress);
    indicator.dataset.python = status;
    indicator.style.setProperty("--at", String(progress));
    retry.hidden = status !== "failed";
    words.ariaBusy = String(status === "loading"); // a screen reader need not hear each percent
    const [loading, starting, failed] = python.isAboutPackages ? ABOUT_PACKAGES : ABOUT_PYTHON;
    words.textContent = {
      loading: say(percent < 100 ? loading : starting, { percent }),
      ready: say("Python is live"),
      failed: say(failed, { reason }),
    }[status];
    if (status === "failed") offerReloadIfUpdated();
  };
  python.addEventListener("status", show);
  show();
}
