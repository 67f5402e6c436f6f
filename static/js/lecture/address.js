// The controls' values in the URL: ?ID.CONTROL=VALUE, for those that differ from the slide's.

/** @typedef {Map<string, import("../widget/widget.js").Widget>} Widgets */

// Rewriting the address costs a browser as much as a frame, and it refuses to do it too often.
const REST_MS = 200;

/**
 * Sets the controls that `query` names, and ignores the rest of it.
 * @param {Widgets} widgets
 * @param {string} query
 */
export function applyQuery(widgets, query) {
  const pairs = [...new URLSearchParams(query)];
  for (const [id, widget] of widgets) {
    const own = pairs.filter(([key]) => key.startsWith(`${id}.`));
    const named = own.map(([key, value]) => [key.slice(id.length + 1), value]);
    const values = named.filter(([name]) => !widget.spec.controls[name]?.private);
    if (values.length) widget.give(Object.fromEntries(values));
  }
}

/** @param {Widgets} widgets */
export function queryOf(widgets) {
  const query = new URLSearchParams();
  for (const [id, { state, initial, spec }] of widgets) {
    for (const [name, value] of Object.entries(state)) {
      if (value !== initial[name] && !spec.controls[name].private)
        query.set(`${id}.${name}`, value);
    }
  }
  // Commas are legal in a query, and a link with them is shorter and can be read aloud.
  const text = String(query).replaceAll("%2C", ",");
  return text && `?${text}`;
}

/**
 * Keeps the address in step with the controls, without adding to the history.
 * @param {Widgets} widgets
 */
export function followInAddress(widgets) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const rewrite = () => {
    const query = queryOf(widgets);
    if (query === location.search) return;
    history.replaceState(null, "", location.pathname + query + location.hash);
  };
  const settle = () => {
    timer = undefined;
    rewrite();
  };
  // At once for a single change; for a drag, at its start and when it comes to rest.
  const rewriteSoon = () => {
    if (!timer) rewrite();
    clearTimeout(timer);
    timer = setTimeout(settle, REST_MS);
  };
  for (const widget of widgets.values()) widget.addEventListener("change", rewriteSoon);
  addEventListener("beforeunload", rewrite);
  addEventListener("popstate", rewriteSoon);
  rewrite();
}
