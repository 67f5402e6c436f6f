// Puts a frame on the page, touching only the parts that differ from the last one.
import morph from "../vendor/morph.js";
import { say } from "./config.js";
import { display } from "./controls/numbers.js";
import { all, one } from "./dom.js";

// Markup that is parsed here loads no images.
const inert = document.implementation.createHTMLDocument();

export class FigureView {
  /** @type {WeakMap<Element, string>} */
  #written = new WeakMap();
  #skeleton = "";

  /** @param {HTMLElement} element the widget's */
  constructor(element) {
    this.element = element;
    this.figure = one(element, ".figure");
  }

  /** @param {import("./python.js").Frame} frame */
  draw(frame) {
    if (frame.skeleton !== this.#skeleton) this.figure.innerHTML = frame.skeleton;
    this.#skeleton = frame.skeleton;
    for (const [index, panel] of all(this.figure, ".panel").entries()) {
      this.#write(panel, frame.panels[index]);
    }
    this.#write(one(this.element, ".readouts"), frame.strip);
    const downloads = one(this.element, ".downloads");
    if (downloads.firstChild || frame.downloads.length)
      downloads.replaceChildren(...frame.downloads.map(downloadLink));
    const bar = this.element.querySelector("progress");
    if (bar && frame.progress) {
      bar.value = frame.progress[0];
      this.#write(one(this.element, ".stage-name"), frame.progress[1]);
    }
  }

  /** @param {import("./python.js").Failure} [failure] */
  showFailure(failure) {
    const box = one(this.element, ".failure");
    box.hidden = !failure;
    if (!failure) return;
    one(box, ".reason").textContent = failure.message;
    one(box, ".place").textContent = placeOf(failure);
  }

  /** @param {import("./python.js").Contradiction} [doubt] */
  showDoubt(doubt) {
    if (!doubt || this.element.querySelector(".doubt")) return;
    const [built, live] = doubt.slice(1).map((text) => (text ? display(Number(text)) : "—"));
    const english =
      "Do not trust these numbers: at the start, {name} is {live} here, but was {built} when the slide was built.";
    const textContent = say(english, { name: doubt[0], live, built });
    const notice = Object.assign(document.createElement("p"), { className: "doubt", textContent });
    notice.setAttribute("role", "alert");
    this.element.prepend(notice);
  }

  /**
   * The HTML comes from the kit's renderer, which escapes all text.
   * @param {Element} target
   * @param {string} html
   */
  #write(target, html) {
    if (this.#written.get(target) === html) return;
    // Most of a picture is as it was, and the browser need not style or lay that out again.
    const wanted = Object.assign(inert.importNode(target), { innerHTML: html });
    morph(target, wanted, { childrenOnly: true, onBeforeElUpdated: (a, b) => !a.isEqualNode(b) });
    this.#written.set(target, html);
  }
}

/** @param {[string, string, string]} download */
function downloadLink([name, base64, label]) {
  const href = `data:application/octet-stream;base64,${base64.trim()}`;
  return Object.assign(document.createElement("a"), { download: name, href, innerHTML: label });
}

/**
 * A file in the worker as its author knows it, with the line if there is one.
 * @param {{file?: string, line?: number}} place
 */
export function placeOf({ file = "", line }) {
  const name = file.replace(/^_\w+\//, "");
  return name && line ? say("{file}, line {line}", { file: name, line }) : name;
}
