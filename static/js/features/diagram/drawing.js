// One diagram as SVG, laid out for its room.
import { all, create } from "../../shared/dom.js";

/** @typedef {{width: number, height: number, isPhone: boolean}} Room in pixels */

const TEXT = 16; // pixels, as Mermaid draws it
const TICK_TEXT = 14;
const LEGIBLE = { phone: 11, room: 18 };
const WORTH_TURNING = 1.3;
const DIRECTION = /^([ \t]*(?:flowchart|graph))(?: +(TB|TD|BT|LR|RL))?(?=[ \t]*(?:;|$))/m;
/** @type {Record<string, string>} */
const TURNED = { TB: "LR", TD: "LR", BT: "RL", LR: "TB", RL: "BT" };
let drawn = 0;

/**
 * In each theme, so that the speaker view, the printer and a change of theme need no second drawing.
 * @param {string} text
 * @param {Record<string, object>} looks Mermaid's theme variables, by the class of their picture
 * @param {Room} room
 */
export async function draw(text, looks, room) {
  const inEachTheme = async (/** @type {string} */ source) => {
    const pictures = [];
    for (const [className, themeVariables] of Object.entries(looks)) {
      pictures.push(await render(source, className, { ...settingsFor(room), themeVariables }));
    }
    return pictures;
  };
  const textIn = (/** @type {HTMLElement[]} */ [box]) => {
    const { width, height } = svgOf(box).viewBox.baseVal;
    return TEXT * Math.min(room.width / width, room.height / height);
  };
  const asWritten = await inEachTheme(text);
  const other = text.replace(DIRECTION, (_, kind, way = "TB") => `${kind} ${TURNED[way]}`);
  if (other === text || textIn(asWritten) >= LEGIBLE[room.isPhone ? "phone" : "room"]) {
    return asWritten;
  }
  const turned = await inEachTheme(other);
  return textIn(turned) > WORTH_TURNING * textIn(asWritten) ? turned : asWritten;
}

/** Mermaid's own spacing is for a page that scrolls. @param {Room} room */
function settingsFor(room) {
  const graph = { nodeSpacing: 30, rankSpacing: 30 };
  const width = Math.max(0.72 * room.width, 480);
  const actors = width > 600 ? {} : { width: 100, actorMargin: 30 };
  return {
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    theme: "base",
    themeCSS: `.tick text { font-size: ${TICK_TEXT}px; } .tick line { opacity: 0.25; }`,
    flowchart: { ...graph, padding: 10 },
    state: graph,
    sequence: { mirrorActors: false, height: 44, diagramMarginX: 8, ...actors },
    gantt: {
      useWidth: width,
      fontSize: TEXT,
      sectionFontSize: TEXT,
      barHeight: 28,
      leftPadding: 100,
      rightPadding: 40,
    },
  };
}

/**
 * @param {string} text
 * @param {string} className
 * @param {object} settings
 */
async function render(text, className, settings) {
  const { mermaid } = /** @type {any} */ (window);
  mermaid.typeset = typeset; // which pack/web.py makes it call
  mermaid.initialize(settings);
  const { svg } = await mermaid.render(`mermaid-${drawn++}`, text);
  const box = create("div", { className, innerHTML: svg });
  svgOf(box).removeAttribute("style");
  box.style.setProperty("--width", `${svgOf(box).viewBox.baseVal.width / TEXT}`);
  thinOutDates(box);
  prefixClasses(box);
  return box;
}

/** As bare MathML, for Safari misplaces KaTeX's HTML in a scaled SVG. @param {string} tex */
function typeset(tex) {
  const { katex } = /** @type {any} */ (window);
  const markup = katex?.renderToString(tex, { output: "mathml", throwOnError: false }) ?? tex;
  return markup.replace(/<annotation.*<\/annotation>|<\/?span[^>]*>/g, "");
}

/** A Gantt chart labels each line of its grid, however close. @param {HTMLElement} box */
function thinOutDates(box) {
  let free = Number.NEGATIVE_INFINITY;
  for (const tick of /** @type {NodeListOf<SVGGElement>} */ (box.querySelectorAll("g.tick"))) {
    const x = tick.transform.baseVal[0]?.matrix.e ?? 0;
    const half = 0.3 * TICK_TEXT * (tick.textContent?.length ?? 0);
    if (x - half < free && tick.previousElementSibling?.matches(".tick")) {
      tick.querySelector("text")?.remove();
    } else free = x + half;
  }
}

/** So that `hidden` or `fragment` in a diagram is not the slide's. @param {HTMLElement} box */
function prefixClasses(box) {
  for (const part of all(box, "[class]")) {
    part.setAttribute("class", [...part.classList].map((name) => `mermaid-${name}`).join(" "));
  }
  for (const style of all(box, "style")) {
    style.textContent = (style.textContent ?? "").replace(/[^{}]+\{/g, (selector) =>
      selector.replace(/\.(?=[a-z_-])/gi, ".mermaid-"),
    );
  }
}

/** @param {HTMLElement} box */
function svgOf(box) {
  return /** @type {SVGSVGElement} */ (box.firstElementChild);
}
