// Puts a frame on the page, touching only the parts that differ from the last one.
import morph from "morphdom";
import { all, create, one } from "../shared/dom.js";
import { display } from "./controls/numbers.js";

// Markup that is parsed here loads no images.
const inert = document.implementation.createHTMLDocument();

export class FigureView {
  /** @type {WeakMap<Element, string>} */
  #written = new WeakMap();
  #skeleton = "";

  /**
   * @param {HTMLElement} element the widget's
   * @param {import("../shared/words.js").Say} say
   * @param {string} decimalMark
   */
  constructor(element, say, decimalMark) {
    this.say = say;
    this.decimalMark = decimalMark;
    this.element = element;
    this.figure = one(element, ".figure");
  }

  /** @param {import("../python/python.js").Frame} frame */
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

  /** @param {string[]} unused the controls that do nothing at present */
  disable(unused) {
    for (const control of all(this.element, "[data-control]")) {
      const isUnused = unused.includes(control.dataset.control ?? "");
      control.toggleAttribute("data-unused", isUnused);
      control.ariaDisabled = isUnused ? "true" : null;
      for (const input of all(control, "input, select, button")) {
        input.toggleAttribute("disabled", isUnused);
      }
    }
  }

  /** @param {import("../python/python.js").Failure} [failure] */
  showFailure(failure) {
    const box = one(this.element, ".failure");
    box.hidden = !failure;
    if (!failure) return;
    one(box, ".reason").textContent = failure.message;
    one(box, ".place").textContent = placeOf(failure, this.say);
  }

  /** @param {import("../python/python.js").Contradiction} [doubt] */
  showDoubt(doubt) {
    if (!doubt || this.element.querySelector(".doubt")) return;
    const [built, live] = doubt
      .slice(1)
      .map((text) => (text ? display(Number(text), this.decimalMark) : "—"));
    const english =
      "Do not trust these numbers: at the start, {name} is {live} here, but was {built} when the slide was built.";
    const textContent = this.say(english, { name: doubt[0], live, built });
    const notice = create("p", { className: "doubt", textContent });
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
  return create("a", { download: name, href, innerHTML: label });
}

/** A file in the worker as its author knows it. @param {string} path */
export const nameOf = (path) => path.replace(/^_\w+\//, "").replace(/^<(.*)>$/, "$1");

/**
 * @param {{file?: string, line?: number}} place
 * @param {import("../shared/words.js").Say} say
 */
export function placeOf({ file = "", line }, say) {
  if (file.includes("/<cell ")) return line ? say("Line {line}", { line }) : ""; // its number is ours
  return file && line ? say("{file}, line {line}", { file: nameOf(file), line }) : nameOf(file);
}
