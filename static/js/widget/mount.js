// The way in to this folder. A widget needs its own HTML, and nothing of the page around it.
import { Runner } from "./runner.js";
import { Widget } from "./widget.js";

/**
 * Brings the HTML of templates/widget.html to life. It draws once it is told that it is visible.
 * @param {HTMLElement} element
 * @param {import("./widget.js").Spec} spec
 * @param {import("../python/python.js").Python | null} python without one, it shows what it is given
 */
export function mount(element, spec, python) {
  const widget = new Widget(element, spec);
  if (python) {
    widget.runner = new Runner(widget, python);
    spec.workshop?.attach(widget);
  }
  return widget;
}
