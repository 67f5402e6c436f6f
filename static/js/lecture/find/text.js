// What a slide says, in a form that can be searched whatever the accents and the case.
import { one } from "../../shared/dom.js";

const UNSAID = `.katex-mathml, .picture, .stage, .stepper, .cover, [role=tablist], [hidden],
  [data-exercise] details, .quiz :is(.reasons, .verdict), dialog, script, style`;
const BLOCK = "h1, h2, h3, h4, h5, h6, p, li, td, th, dt, dd, pre, div, label, summary, text";

/**
 * Each letter gives one letter, so a place in the result is the same place in the text.
 * @param {string} text
 */
export const fold = (text) =>
  text.normalize("NFC").replace(/[^\d a-z]/gu, (letter) => {
    const plain = letter.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
    return plain.length === letter.length ? plain.replace("’", "'").replace("ς", "σ") : letter;
  });

export class SlideText {
  text = "";
  /** Where in `text` each of the slide's text nodes starts. @type {[number, Node][]} */
  #starts = [];

  /** @param {HTMLElement} slide */
  constructor(slide) {
    this.slide = slide;
    const sheet = one(slide, ".sheet");
    const heading = sheet.querySelector(":is(h1, h2, h3, h4):not(.guide *)");
    this.level = Number(heading?.tagName[1] ?? 2);
    this.title = "";
    const walker = document.createTreeWalker(sheet, NodeFilter.SHOW_ALL, (node) => {
      if (node instanceof Element && node.matches(UNSAID)) return NodeFilter.FILTER_REJECT;
      return node instanceof Text ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
    });
    let block;
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const own = node.parentElement?.closest(BLOCK);
      const words = `${own === block ? "" : " "}${node.nodeValue}`.normalize("NFC");
      const spaced = words.replace(/[\s\u200b]+/g, " ");
      block = own;
      this.#starts.push([this.text.length, node]);
      this.text += /(^| )$/.test(this.text.slice(-1)) ? spaced.trimStart() : spaced;
      if (heading?.contains(node)) this.title += spaced;
    }
    this.title = this.title.trim();
    this.folded = fold(this.text);
  }

  /**
   * Where the words are, if all of them are there: as a phrase, or else the first.
   * @param {string[]} words folded
   * @returns {{at: number, length: number} | undefined}
   */
  find(words) {
    if (!words.every((word) => this.folded.includes(word))) return;
    const phrase = words.join(" ");
    const sought = this.folded.includes(phrase) ? phrase : words[0];
    return { at: this.folded.indexOf(sought), length: sought.length };
  }

  /** @param {number} at a place in the text */
  nodeAt(at) {
    return this.#starts.filter(([start]) => start <= at).pop()?.[1];
  }
}
