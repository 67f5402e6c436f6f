// Toggles, choices, seeds, points and buttons.
import { all, closest, one } from "../../shared/dom.js";
import { clamp, display, parseNumber, readTyped, roundTo } from "./numbers.js";

/** @typedef {import("./index.js").Kind} Kind */

const LAST_SEED = 2 ** 32 - 1;

/** @param {HTMLElement} element */
const inputsOf = (element) => /** @type {HTMLInputElement[]} */ (all(element, "input, select"));

/** @type {Kind} */
export const toggle = {
  parse(text) {
    if (/^(1|true|on|yes)$/i.test(text)) return "1";
    return /^(0|false|off|no)$/i.test(text) ? "0" : null;
  },
  bind(element, _, host) {
    const [box] = inputsOf(element);
    box.addEventListener("change", () => host.set(box.checked ? "1" : "0"));
    return {
      show(text) {
        box.checked = text === "1";
      },
    };
  },
};

/** @type {Kind} */
export const choice = {
  parse(text, /** @type {{options: string[], numbers: string[]}} */ { options, numbers }) {
    if (options.includes(text)) return text;
    return numbers.find((option) => Number(option) === parseNumber(text)) ?? null;
  },
  bind(element, _, host) {
    const inputs = inputsOf(element);
    for (const input of inputs) input.addEventListener("change", () => host.set(input.value));
    return {
      show(text) {
        for (const input of inputs) {
          if (input.type === "radio") input.checked = input.value === text;
          else input.value = text;
        }
      },
    };
  },
};

/** @type {Kind} */
export const seed = {
  parse(text) {
    const value = parseNumber(text);
    return value === null ? null : String(clamp(Math.round(value), 0, LAST_SEED));
  },
  bind(element, _, host) {
    const next = one(element, "button");
    next.addEventListener("click", () => host.set(String((Number(host.get()) + 1) % 2 ** 32)));
    return {
      show(text) {
        next.setAttribute("value", text);
        one(next, "small").textContent = text;
      },
    };
  },
};

/** @type {Kind} */
export const point = {
  parse(text, /** @type {{ranges: [number, number][]}} */ { ranges }) {
    const parts = text.split(",").map((part) => parseNumber(part.trim()));
    if (parts.length !== 2 || parts.includes(null)) return null;
    return parts.map((part, axis) => clamp(part ?? 0, ...ranges[axis])).join();
  },
  bind(element, /** @type {{ranges: [number, number][]}} */ { ranges }, host) {
    const inputs = inputsOf(element);
    const { decimalMark } = host.widget.spec;
    const show = (/** @type {string} */ text) => {
      for (const [axis, part] of text.split(",").entries()) {
        inputs[axis].value = display(Number(part), decimalMark);
      }
    };
    for (const [axis, input] of inputs.entries()) {
      const [low, high] = ranges[axis];
      const move = (/** @type {number | null} */ value) => {
        if (value !== null) host.set(host.get().split(",").with(axis, String(value)).join());
        show(host.get());
      };
      input.addEventListener("change", () =>
        move(readTyped(input.value, { low, high }, decimalMark)),
      );
      input.addEventListener("keydown", (event) => {
        const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (!direction) return;
        event.preventDefault();
        const step = 10 ** Math.floor(Math.log10((high - low) / 10));
        move(roundTo(Number(host.get().split(",")[axis]) + direction * step, step));
      });
    }
    return { show };
  },
};

/** @type {Kind} */
export const button = {
  parse(text, { most, range }) {
    const presses = text ? text.split(",").slice(0, most).map(parseNumber) : [];
    if (presses.includes(null)) return null;
    return presses.map((press) => clamp(press ?? 0, range[0], range[1])).join();
  },
  bind(element, { records }, host) {
    element.addEventListener("click", (event) => {
      const pressed = closest(event, "[data-presses]");
      if (!pressed) return;
      const added = Array(Number(pressed.dataset.presses)).fill(records ? host.get(records) : "1");
      host.set(added.length ? [host.get(), ...added].filter(Boolean).join() : "");
    });
    return { show() {} };
  },
};
