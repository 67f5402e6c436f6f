// A widget's own page, which other sites show in a frame. It has no slides, and no reveal.js.
import { Python } from "../../python/python.js";
import { one } from "../../shared/dom.js";
import { storeOf } from "../../widget/editor/store.js";
import { mount } from "../../widget/mount.js";
import { applyQuery, followInAddress, queryOf } from "../address.js";
import { config, locale, root, say } from "../config.js";
import { obtain } from "../genuine.js";
import { noteChallenges } from "../progress.js";
import { followInProse } from "../prose.js";
import { hasNoOrigin } from "../start/screen.js";
import { showStatus } from "../status.js";
import { openWorkshop } from "../workshop.js";

const python = config.python && !hasNoOrigin ? new Python(config.python, say, obtain) : null;
const store = storeOf(root, config.preview);
const workshop = python ? openWorkshop(python, store) : undefined;
const [[id, spec]] = Object.entries(config.widgets);
const widget = mount(one(document, "[data-widget]"), { ...spec, ...locale, workshop }, python);
const widgets = new Map([[id, widget]]);

const link = /** @type {HTMLAnchorElement} */ (one(document, ".to-lecture"));
widget.addEventListener("change", () => {
  link.search = queryOf(widgets);
});
followInProse(document, widgets);
noteChallenges(store, widgets);
applyQuery(widgets, location.search);
followInAddress(widgets);
if (python) showStatus(python, widgets);

// Far down a page of notes, a stream waits for its reader.
const sight = new IntersectionObserver((seen) => {
  widget.setVisible(seen[seen.length - 1].isIntersecting, true);
});
sight.observe(widget.element);

Object.assign(window, { pizarra: { widgets, python, mount, store } });
