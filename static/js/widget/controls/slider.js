// A slider: its track, its typed value, its stops and its play button.
import { all, one } from "../../shared/dom.js";
import { followFinger } from "./finger.js";
import { clamp, display, parseNumber, readTyped } from "./numbers.js";
import { nearest, next, share, valueAt } from "./track.js";

/** @typedef {import("./track.js").Track & {play: number | null, loop: boolean}} Settings */

const STOP_PIXELS = 5;
const START_PIXELS = 1.5; // a track can have more steps than pixels
/** @type {Record<string, number>} */
const DIRECTIONS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** @type {import("./index.js").Kind} */
export const slider = {
  parse(text, /** @type {Settings} */ settings) {
    const number = parseNumber(text);
    if (number === null) return null;
    return String(
      settings.whole ? nearest(number, settings) : clamp(number, settings.low, settings.high),
    );
  },
  bind: bindThumb,
};

/**
 * @param {HTMLElement} element
 * @param {Settings} settings
 * @param {import("./index.js").Host} host
 * @param {number} index which of the track's thumbs
 * @returns {import("./index.js").Binding}
 */
export function bindThumb(element, settings, host, index = 0) {
  const range = /** @type {HTMLInputElement} */ (all(element, "[type=range]")[index]);
  const typed = /** @type {HTMLInputElement} */ (all(element, "[type=text]")[index]);
  const stops = one(element, ".stops");
  const unit = element.querySelector(".unit")?.textContent ?? "";
  const label = one(element, "label").textContent ?? "";
  const [first, last] = [Number(range.min), Number(range.max)];
  const { decimalMark } = host.widget.spec;
  let dragging = false;
  /** @type {string | undefined} */
  let computed;

  const stopValues = () =>
    all(stops, "[data-stop]").map((stop) =>
      Number(slider.parse(stop.dataset.stop ?? "", settings)),
    );
  /** A drag is caught by a stop or by the start, except at the very ends. */
  const caught = (/** @type {number} */ along) => {
    if (!dragging || along < 1e-9 || along > 1 - 1e-9) return;
    const pixelsTo = (/** @type {number} */ value) =>
      Math.abs(share(value, settings) - along) * range.offsetWidth;
    const start = Number(settings.initial);
    const stop = stopValues().find((value) => pixelsTo(value) < STOP_PIXELS);
    return stop ?? (pixelsTo(start) < START_PIXELS ? start : undefined);
  };
  const show = (/** @type {string} */ text) => {
    const at = share(Number(text), settings);
    range.valueAsNumber = first + at * (last - first);
    typed.value = display(Number(text), decimalMark);
    typed.style.minWidth = `max(var(--touch, 0px), ${typed.value.length + 1}ch)`;
    range.ariaValueText = `${typed.value} ${unit}`.trim();
    range.style.setProperty("--at", String(at));
  };

  range.addEventListener("pointerdown", () => {
    dragging = true;
  });
  for (const type of ["change", "touchend", "touchcancel"]) {
    range.addEventListener(type, () => {
      dragging = false;
    });
  }
  range.addEventListener("keydown", (event) => {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    host.set(String(next(Number(host.get()), direction, settings, stopValues())));
  });
  const isTouched = followFinger(range, (along) => {
    host.set(String(caught(along) ?? valueAt(along, settings)));
  });
  range.addEventListener("input", () => {
    if (isTouched()) return show(host.get());
    const along = (range.valueAsNumber - first) / (last - first);
    const before = host.get();
    host.set(String(caught(along) ?? valueAt(along, settings)));
    // A screen reader's small nudges must add up, so only a drag is pulled back to its value.
    if (dragging && host.get() === before) show(before);
  });
  typed.addEventListener("focus", () => typed.select());
  typed.addEventListener("change", () => {
    const value = readTyped(typed.value, { ...settings, unit, label }, decimalMark);
    if (value !== null) host.set(String(value));
    show(host.get());
  });

  return {
    show,
    sweep: settings.play ? bindSweep(element, settings, host) : undefined,
    follow(frame) {
      if (String(frame.stops) === computed) return;
      computed = String(frame.stops);
      for (const stop of all(stops, "[data-computed]")) stop.remove();
      for (const [name, value, html] of frame.stops) {
        if (name !== range.name || value < settings.low || value > settings.high) continue;
        const stop = stops.appendChild(document.createElement("span"));
        Object.assign(stop.dataset, { stop: value, computed: "" });
        stop.style.setProperty("--at", String(share(value, settings)));
        stop.innerHTML = html;
      }
    },
  };
}

/**
 * @param {HTMLElement} element
 * @param {Settings} settings
 * @param {import("./index.js").Host} host
 */
function bindSweep(element, settings, host) {
  const { widget } = host;
  const name = element.dataset.control ?? "";
  const isOn = () => widget.motion.sweeping.includes(name);
  one(element, "[data-action=sweep]").addEventListener("click", () => {
    widget.act({ sweep: [name, !isOn()] });
  });
  let timer = 0;
  const stop = () => {
    cancelAnimationFrame(timer);
    widget.showMotion({ sweeping: widget.motion.sweeping.filter((other) => other !== name) });
  };
  widget.addEventListener("hide", stop);

  return (/** @type {boolean} */ on) => {
    stop();
    if (!on) return;
    widget.showMotion({ sweeping: [...widget.motion.sweeping, name] });
    const from = share(Number(host.get()), settings) % 1;
    const started = performance.now();
    let last = host.get();
    const advance = () => {
      if (host.get() !== last) return stop(); // someone else has moved it
      const along = from + (performance.now() - started) / (1000 * (settings.play ?? 1));
      host.set(String(valueAt(settings.loop ? along % 1 : Math.min(along, 1), settings)));
      last = host.get();
      if (along >= 1 && !settings.loop) return stop();
      timer = requestAnimationFrame(advance);
    };
    advance();
  };
}
