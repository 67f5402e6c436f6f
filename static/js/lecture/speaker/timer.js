// The time since the talk began, and the time of day. The address holds the start, so that it
// outlives a reload.
import { one } from "../../shared/dom.js";

export function startTimer() {
  let since = 0;
  const show = () => {
    one(document, ".timer").textContent = new Date(Date.now() - since).toISOString().slice(11, 19);
    const { lang } = document.documentElement;
    one(document, ".clock").textContent = new Date().toLocaleTimeString(lang, {
      timeStyle: "short",
    });
  };
  const start = (/** @type {number} */ time) => {
    since = time;
    history.replaceState(null, "", `?since=${since}`);
    show();
  };
  start(Number(location.search.match(/since=(\d{13})/)?.[1] ?? Date.now()));
  one(document, ".time button").addEventListener("click", () => start(Date.now()));
  setInterval(show, 250);
}
