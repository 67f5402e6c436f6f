// What the editor's footer is made of.
import { create } from "../../shared/dom.js";
import { nameOf } from "../figure.js";

/** @param {string[]} paths */
export const namesOf = (paths) => paths.map(nameOf).join(", ");

/**
 * @param {string} label
 * @param {() => void} action
 * @param {boolean} [pressed]
 */
export function button(label, action, pressed) {
  const element = create("button", { type: "button", textContent: label, onclick: action });
  if (pressed !== undefined) element.setAttribute("aria-pressed", String(pressed));
  return element;
}

/**
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
export function notice(text, ...buttons) {
  const element = document.createElement("div");
  element.append(create("p", { textContent: text }), ...buttons);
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
