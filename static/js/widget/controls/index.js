// Each kind of control, by the name that its Python class gives.
import { field } from "./field.js";
import { file } from "./file.js";
import { pad } from "./pad.js";
import { pick } from "./pick.js";
import { range } from "./range.js";
import { button, choice, point, seed, toggle } from "./simple.js";
import { slider } from "./slider.js";
import { view } from "./view.js";

/**
 * @typedef {object} Host what a control may do to its widget
 * @property {(text: string) => void} set
 * @property {(name?: string) => string} get its own value, or another control's
 * @property {import("../widget.js").Widget} widget
 *
 * @typedef {object} Binding
 * @property {(text: string) => void} show makes the inputs show this value
 * @property {(frame: import("../../python/python.js").Frame) => void} [follow] told of each new frame
 * @property {(on: boolean) => void} [sweep] plays the control from end to end, or stops
 *
 * @typedef {object} Kind
 * @property {(text: string, settings: any) => string | null} parse one spelling; null if bad
 * @property {(element: HTMLElement, settings: any, host: Host) => Binding} bind
 */

/** @type {Record<string, Kind>} */
export const kinds = {
  button,
  choice,
  field,
  file,
  pad,
  pick,
  point,
  range,
  seed,
  slider,
  toggle,
  view,
};
