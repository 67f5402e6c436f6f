// Two thumbs on one track. Each is a slider that stops at the other.
import { one } from "../../shared/dom.js";
import { bindThumb, slider } from "./slider.js";
import { share } from "./track.js";

/** @typedef {import("./slider.js").Settings} Settings */

/**
 * @param {Settings} settings
 * @param {number} end 0 or 1
 */
const trackOf = (settings, end) => ({ ...settings, initial: settings.initial.split(",")[end] });

/** @type {import("./index.js").Kind} */
export const range = {
  parse(text, /** @type {Settings} */ settings) {
    const parts = text.split(",");
    if (parts.length !== 2) return null;
    const ends = parts.map((part, end) => slider.parse(part.trim(), trackOf(settings, end)));
    if (ends.includes(null)) return null;
    return ends.sort((a, b) => Number(a) - Number(b)).join();
  },

  bind(element, /** @type {Settings} */ settings, host) {
    const { style } = one(element, ".slider");
    const thumbs = [Math.min, Math.max].map((keepApart, end) => {
      const get = () => host.get().split(",")[end];
      const set = (/** @type {string} */ text) => {
        const other = Number(host.get().split(",")[1 - end]);
        const ends = [other, other].with(end, keepApart(Number(text), other));
        host.set(ends.join());
        if (ends[end] === other) show(host.get());
      };
      return bindThumb(element, trackOf(settings, end), { ...host, get, set }, end);
    });
    const show = (/** @type {string} */ text) => {
      for (const [end, value] of text.split(",").entries()) {
        thumbs[end].show(value);
        style.setProperty(end ? "--to" : "--from", String(share(Number(value), settings)));
      }
    };
    return { show };
  },
};
