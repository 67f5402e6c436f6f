// Under `pizarra serve`: reloads the page after a rebuild, or shows why the rebuild failed.
// It polls because a browser allows six open connections to a host, and a stream would hold one
// for each tab.

const POLL_MS = 250;

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const version = visit?.serverTiming.find(({ name }) => name === "build")?.description;

const panel = document.getElementById("build-error") ?? document.createElement("pre");
panel.id = "build-error";
panel.setAttribute("role", "alert");
panel.style.cssText = `
  position: fixed; inset: 0; z-index: 2147483647; overflow: auto;
  margin: 0; padding: min(3rem, 6vw); border-top: 6px solid #e5604d;
  background: #1d1a16f7; color: #f7f1e5;
  font: 1rem/1.6 ui-monospace, Menlo, Consolas, monospace;
  white-space: pre-wrap; overflow-wrap: anywhere;`;

/** @param {string} error */
function show(error) {
  const text = `The deck does not build. Fix this and save.\n\n${error}`;
  if (panel.textContent !== text) panel.textContent = text;
  if (!error) panel.remove();
  else if (!panel.isConnected) document.body.append(panel);
}

async function poll() {
  try {
    const response = await fetch("/.pizarra/status");
    /** @type {{ version: string, error: string }} */
    const status = await response.json();
    if (version !== undefined && status.version !== version) return location.reload();
    show(status.error);
  } catch {
    // The server has stopped. The page goes on working, and follows it again if it comes back.
  }
  setTimeout(poll, POLL_MS);
}

poll();
