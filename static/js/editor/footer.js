// What the editor's footer is made of.
import { placeOf } from "../figure.js";

/** @param {string[]} paths */
export const namesOf = (paths) => paths.map((file) => placeOf({ file })).join(", ");

/**
 * @param {string} label
 * @param {() => void} action
 * @param {boolean} [pressed]
 */
export function button(label, action, pressed) {
  const element = document.createElement("button");
  Object.assign(element, { type: "button", textContent: label, onclick: action });
  if (pressed !== undefined) element.setAttribute("aria-pressed", String(pressed));
  return element;
}

/**
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
export function notice(text, ...buttons) {
  const element = document.createElement("div");
  element.append(Object.assign(document.createElement("p"), { textContent: text }), ...buttons);
  return element;
}

/**
 * Replaces the children without dropping the keyboard's focus.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function fill(parent, children) {
  const buttons = () => [...parent.querySelectorAll("button")];
  const focused = buttons().findIndex((element) => element.matches(":focus"));
  parent.replaceChildren(...children);
  if (focused >= 0)
    (buttons()[focused] ?? parent.closest("dialog")?.querySelector("select"))?.focus();
}
