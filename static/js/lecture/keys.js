// Turns the keyboard, the clicker and buttons with data-command into commands.
import { closest } from "../shared/dom.js";
import { listenToPanels } from "./presenter/clicks.js";

/** @type {Record<string, string>} */
const COMMANDS = {
  pagedown: "advance",
  arrowright: "forward",
  " ": "forward",
  n: "forward",
  pageup: "retreat",
  arrowleft: "back",
  p: "back",
  arrowdown: "down",
  arrowup: "up",
  home: "first",
  end: "last",
  enter: "choose",
  escape: "escape",
  b: "blackout",
  ".": "blackout",
  o: "overview",
  f: "fullscreen",
  z: "large",
  s: "speaker",
  m: "moves",
  l: "laser",
  d: "pen",
  c: "erase",
  q: "share",
  a: "audience",
  e: "audience everyone",
  g: "audience send",
  v: "audience again",
  t: "find",
  "/": "find",
  h: "help",
  "?": "help",
  f1: "help",
  ...Object.fromEntries([..."0123456789"].map((digit) => [digit, `panel ${digit}`])),
};
const HOLD_MS = 800;

/**
 * Whether the element with the focus has its own use for a key.
 * @param {HTMLElement} focused
 * @param {string} key
 */
const belongsTo = (focused, key) => {
  if (key === "pagedown" || key === "pageup") return false;
  if (focused.isContentEditable || focused.matches("textarea")) return true;
  if (key === "escape") return Boolean(document.querySelector("dialog[open]"));
  if (focused.closest("dialog[open]:is(.find, :not(.card))")) return true;
  if (focused.matches("input:not([type=range], [type=radio], [type=checkbox], [type=file])")) {
    return true;
  }
  if (/^\d$/.test(key)) return focused.matches("select");
  if (key === "enter") return focused.matches("a, button, [role=button], summary, input, select");
  if (key === " ")
    return focused.matches("audio, button, summary, select, input:not([type=range])");
  if (key.startsWith("arrow") && focused.matches("[data-turns]")) return true;
  if (/^arrow(up|down)/.test(key) && focused.closest(".phone")) return true; // the slide scrolls
  const usesArrows = "audio, [type=range], [type=radio], select, [role=tab], dialog[open] *";
  return /^(arrow|home|end)/.test(key) && focused.matches(usesArrows);
};

/** @param {(name: string) => void} command */
export function listenToKeys(command) {
  let heldSince = Number.POSITIVE_INFINITY;
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const key = event.key?.toLowerCase(); // autofill sends events without one
    const target = /** @type {HTMLElement} */ (event.target);
    const focused = target.nodeType === Node.ELEMENT_NODE ? target : document.body;
    // The browser would not wait for fonts, pictures and diagrams.
    const prints = key === "p" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    if (prints && "Reveal" in window) {
      event.preventDefault();
      return command("print");
    }
    if (!COMMANDS[key] || event.ctrlKey || event.metaKey || event.altKey) return;
    if (belongsTo(focused, key)) return;
    event.preventDefault();
    event.stopPropagation();

    if (key === "pagedown" && event.repeat) {
      if (event.timeStamp - heldSince < HOLD_MS) return;
      heldSince = Number.POSITIVE_INFINITY;
      command("hold");
    } else if (key === "escape" && focused.matches("input, select, [data-turns]")) {
      focused.blur();
    } else if (!event.repeat || /^(arrow|pageup)/.test(key)) {
      heldSince = event.timeStamp;
      command(key === " " && event.shiftKey ? "back" : COMMANDS[key]);
    }
  };
  // On the way down, so that a focused control never sees the clicker.
  addEventListener("keydown", onKey, true);

  document.addEventListener("click", (event) => {
    const button = closest(event, "[data-command]");
    button?.closest("dialog")?.close();
    if (button) command(button.dataset.command ?? "");
    if (closest(event, "[data-action=reset]")) command("rewind");
  });
  listenToPanels(command);
}
