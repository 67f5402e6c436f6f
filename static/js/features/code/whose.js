// The line over a figure that says whose code drew it, and lets the student set theirs aside.
import { create } from "../../shared/dom.js";

/** @typedef {Record<string, string>} Texts */

export class Whose {
  /** What the student has written, whether or not it is in force. @type {Texts} */
  written = {};
  isSetAside = false;
  line = create("p", { className: "whose" });
  words = create("span", {});
  toggle = create("button", { type: "button" });

  /** @param {import("../../widget/widget.js").Widget} widget */
  constructor(widget) {
    this.widget = widget;
    this.words.setAttribute("role", "status");
    this.line.append(this.words, this.toggle);
    widget.element.prepend(this.line);
  }

  /**
   * Keeps the widget running on what `read` gives.
   * @param {import("../../widget/editor/work.js").Work} work
   * @param {() => Texts} read
   * @param {() => void} show
   */
  follow(work, read, show) {
    const { widget } = this;
    const apply = () => {
      const attempts = this.isSetAside ? {} : this.written;
      const isSame = same(attempts, widget.attempts ?? {});
      widget.attempts = attempts;
      if (!isSame) widget.act({ restart: true });
      show();
    };
    const update = () => {
      const now = read();
      this.isSetAside &&= same(now, this.written);
      this.written = now;
      apply();
    };
    this.toggle.addEventListener("click", () => {
      this.isSetAside = !this.isSetAside;
      apply();
    });
    widget.addEventListener("result", show);
    work.addEventListener("change", update, { signal: widget.signal });
    update();
  }
}

/**
 * @param {Texts} a
 * @param {Texts} b
 */
function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}
