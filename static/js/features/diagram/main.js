// Draws Mermaid's diagrams. Its script is large, so it is asked for once the page has loaded.
import { all, create, one } from "../../shared/dom.js";
import { themes } from "./themes.js";

const own = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const figures = all(document, ".mermaid-diagram");
let drawn = 0;

addEventListener("load", () => {
  const src = new URL("../../vendor/features/diagram/mermaid.js", own).href;
  const onerror = () => figures.forEach(finish); // they stay as their source
  document.head.append(create("script", { src, onload: drawAll, onerror }));
});

async function drawAll() {
  const { mermaid } = /** @type {any} */ (window);
  const looks = themes();
  await document.fonts.load(`1em ${looks.light.fontFamily}`); // its labels are measured
  for (const figure of figures) {
    const source = one(figure, "pre");
    try {
      // Both, so that the speaker view, the printer and a change of theme need no second drawing.
      const pictures = [];
      for (const [className, themeVariables] of Object.entries(looks)) {
        mermaid.initialize({ theme: "base", themeVariables, ...SETTINGS });
        const draw = async (/** @type {string} */ text) => {
          const { svg } = await mermaid.render(`mermaid-${drawn++}`, text);
          return fitted(create("div", { className, innerHTML: svg }));
        };
        const text = source.textContent ?? "";
        const picture = await draw(text);
        const turns = ACROSS.test(text) && isTooWideForPhone(picture);
        pictures.push(turns ? await draw(text.replace(ACROSS, "$1TB")) : picture);
      }
      source.replaceWith(...pictures);
    } catch (error) {
      const message = `Mermaid cannot draw “${source.textContent?.trim().split("\n")[0]}”: ${error}`;
      figure.append(create("pre", { className: "fault", textContent: message }));
      reportError(new Error(message)); // for pizarra check
    }
    finish(figure);
  }
}

const SETTINGS = { startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true };

const ACROSS = /^(\s*(?:flowchart|graph) +)LR\b/m;
const LEAST_TEXT = 11; // pixels, as in diagram.css

/** @param {HTMLElement} box */
function isTooWideForPhone(box) {
  const width = LEAST_TEXT * Number.parseFloat(box.style.getPropertyValue("--width"));
  return document.documentElement.classList.contains("phone") && width > innerWidth - 36;
}

/** Mermaid draws with 16 px text. In `em`, a diagram follows the slide's. @param {HTMLElement} box */
function fitted(box) {
  const svg = /** @type {SVGSVGElement} */ (box.firstElementChild);
  box.style.setProperty("--width", `${svg.viewBox.baseVal.width / 16}em`);
  svg.removeAttribute("style");
  return box;
}

/** @param {HTMLElement} figure */
function finish(figure) {
  delete figure.dataset.drawing;
}
