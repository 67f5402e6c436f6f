// The slides' text as it follows the widgets: live numbers, links that set controls, and goals.
import { applyQuery } from "./address.js";
import { all, closest, isPhone, one } from "./dom.js";

/** @typedef {import("./widget.js").Widget} Widget */

const QUIET_MS = 900;

/** @param {import("./address.js").Widgets} widgets */
export function bindProse(widgets) {
  const links = /** @type {HTMLAnchorElement[]} */ (all(document, "a[data-preset]"));
  for (const widget of widgets.values()) {
    followNumbers(widget);
    followGoal(widget);
    announceReadouts(widget);
    const own = links.filter(({ search }) =>
      [...new URLSearchParams(search).keys()].some((key) => key.startsWith(`${widget.id}.`)),
    );
    const markLinks = () => {
      for (const link of own) link.classList.toggle("applied", isApplied(widgets, link.search));
    };
    widget.addEventListener("change", markLinks);
    markLinks();
  }

  document.addEventListener("click", (event) => {
    const link = closest(event, "a[data-preset]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    applyQuery(widgets, link.search);
    if (link.hash) location.hash = link.hash;
    else if (isPhone()) link.closest("section")?.querySelector(".board")?.scrollIntoView();
  });
}

/**
 * @param {import("./address.js").Widgets} widgets
 * @param {string} query
 */
function isApplied(widgets, query) {
  return [...new URLSearchParams(query)].every(([key, text]) => {
    const [id, name] = key.split(".");
    const widget = widgets.get(id);
    return widget?.state[name] === widget?.parse(name, text);
  });
}

/** @param {Widget} widget */
function followNumbers(widget) {
  const quotes = all(document, `[data-live^="${widget.id}."]`);
  const update = () => {
    const { frame, error, doubt } = widget.result;
    for (const quote of quotes) {
      quote.classList.toggle("stale", "stale" in widget.element.dataset || Boolean(error ?? doubt));
      if (!frame) continue;
      const html = frame.readouts[quote.dataset.live?.split(".")[1] ?? ""]?.html ?? "—";
      if (quote.innerHTML !== html) quote.innerHTML = html;
    }
  };
  widget.addEventListener("result", update);
  widget.addEventListener("stale", update);
}

/** @param {Widget} widget */
function followGoal(widget) {
  const { goal } = widget.spec;
  if (!goal) return;
  const badge = one(document, `[data-goal="${widget.id}"]`);
  const update = () => {
    const { frame, error, doubt } = widget.result;
    badge.dataset.met = String(Boolean(frame?.met && !error && !doubt));
  };
  widget.addEventListener("result", update);
}

/**
 * Tells a screen reader the readouts once, when the controls have come to rest.
 * @param {Widget} widget
 */
function announceReadouts(widget) {
  const spoken = one(widget.element, ".spoken");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let moved = false;
  const announce = () => {
    const readouts = all(widget.element, ".readout");
    const parts = readouts.length ? readouts : all(widget.element, "tr:has([data-readout])");
    spoken.textContent = parts
      .map((part) => [...part.children].map((cell) => cell.textContent).join(" "))
      .join("; ");
    moved = false;
  };
  widget.addEventListener("change", () => {
    moved = true;
  });
  widget.addEventListener("result", () => {
    clearTimeout(timer);
    if (moved) timer = setTimeout(announce, QUIET_MS);
  });
}

/**
 * The ids of the widgets whose numbers appear in some text.
 * @param {Element} text
 */
export function quotedOn(text) {
  return all(text, "[data-live]").map((quote) => quote.dataset.live?.split(".")[0]);
}
