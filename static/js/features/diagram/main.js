// Draws Mermaid's diagrams. Its script is large, so it is asked for once the page has loaded.
import { all, create, one } from "../../shared/dom.js";
import { draw } from "./drawing.js";
import { themes } from "./themes.js";

const own = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const figures = all(document, ".mermaid-diagram");
const MARGIN = 56; // pixels, at the foot of a slide
const [LEAST_HEIGHT, HANDOUT_HEIGHT] = [340, 438]; // as diagram.css allows

addEventListener("load", async () => {
  const hasFormulas = figures.some((figure) => figure.textContent?.includes("$$"));
  const looks = themes();
  await Promise.allSettled([
    load("mermaid"),
    hasFormulas && load("katex"),
    document.fonts.load(`1em ${looks.light.fontFamily}`), // its labels are measured
  ]);
  for (const figure of figures) {
    if ("mermaid" in window) await drawIn(figure, looks); // or else it stays as its source
    delete figure.dataset.drawing;
  }
});

/** @param {string} name */
function load(name) {
  const src = new URL(`../../vendor/features/diagram/${name}.js`, own).href;
  return new Promise((onload, onerror) => {
    document.head.append(create("script", { src, onload, onerror }));
  });
}

/**
 * @param {HTMLElement} figure
 * @param {ReturnType<typeof themes>} looks
 */
async function drawIn(figure, looks) {
  const source = one(figure, "pre");
  const text = source.textContent ?? "";
  try {
    source.replaceWith(...(await draw(text, looks, roomOf(figure))));
  } catch (error) {
    const message = `Mermaid cannot draw “${text.trim().split("\n")[0]}”: ${error}`;
    figure.append(create("pre", { className: "fault", textContent: message }));
    reportError(new Error(message)); // for pizarra check
  }
}

/**
 * What its slide has left for it, even if that is not on show.
 * @param {HTMLElement} figure
 * @returns {import("./drawing.js").Room}
 */
function roomOf(figure) {
  const hidden = [];
  for (let box = figure.parentElement; box; box = box.parentElement) {
    if (getComputedStyle(box).display !== "none") continue;
    hidden.push({ box, display: box.style.display });
    box.style.setProperty("display", "block", "important");
  }
  const isPhone = document.documentElement.classList.contains("phone");
  const sheet = /** @type {HTMLElement | null} */ (figure.closest(".sheet"));
  const below = sheet ? sheet.offsetHeight - figure.offsetTop - MARGIN : HANDOUT_HEIGHT;
  const height = isPhone ? Number.POSITIVE_INFINITY : Math.max(below, LEAST_HEIGHT);
  const room = { width: figure.offsetWidth, height, isPhone };
  for (const { box, display } of hidden) box.style.display = display;
  return room;
}
