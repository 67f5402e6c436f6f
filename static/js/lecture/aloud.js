// Tells a screen reader what a step has brought. reveal.js would read out the fragments that are
// still to come, and a formula as a row of its digits.
import { create, one } from "../shared/dom.js";
import { UNSEEN } from "./fragments.js";

const PASSED_OVER = `${UNSEEN}, [aria-hidden=true], annotation, .stage, .stepper, .actions, .tabs`;
/** What stands between the parts of a piece of MathML. @type {Record<string, string[]>} */
const SIGNS = {
  mfrac: ["", "/"],
  msup: ["", "^"],
  msub: ["", "_"],
  msubsup: ["", "_", "^"],
  munder: ["", "_"],
  munderover: ["", "_", "^"],
  msqrt: ["√"],
  mroot: ["", "^1/"],
};

export function speakSteps() {
  const deck = one(document, ".reveal");
  const status = create("div", { className: "spoken", role: "status" });
  Reveal.on("ready", () => {
    // As an application, a screen reader would not let its reader move about the text.
    deck.removeAttribute("role");
    one(deck, ".aria-status").replaceWith(status);
  });
  const speak = (/** @type {Element[]} */ parts) => {
    status.textContent = parts.map(wordsOf).join(" ").replace(/\s+/g, " ").trim();
  };
  Reveal.on("slidechanged", () => speak([one(Reveal.getCurrentSlide(), ".sheet")]));
  Reveal.on("fragmentshown", (/** @type {any} */ { fragments }) => speak(fragments));
}

/** @param {Node} node @returns {string} */
function wordsOf(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  const { display } = getComputedStyle(node);
  if (node.matches(PASSED_OVER) || display === "none") return "";
  if (node.matches("img, [role=img], [role=figure]"))
    return ` ${node.getAttribute("alt") ?? node.getAttribute("aria-label") ?? ""} `;
  const [parts, signs] = [[...node.childNodes].map(wordsOf), SIGNS[node.localName]];
  if (signs) return parts.map((part, i) => (signs[i] ?? "") + bracketed(part.trim())).join("");
  const isApart = node.matches("mo, mtd") || !(display === "inline" || node.closest("math"));
  return isApart ? ` ${parts.join("")} ` : parts.join("");
}

/** @param {string} text */
const bracketed = (text) => (/^([\d.,]+|\p{L}+|.)$/u.test(text) ? text : `(${text})`);
