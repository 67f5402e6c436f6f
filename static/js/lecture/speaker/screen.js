// One of the speaker page's small screens, with copies of the room's slides on it.
import { all, one } from "../../shared/dom.js";
import { mount } from "../../widget/mount.js";
import {
  bringIntoSight,
  fragmentAt,
  markEdges,
  nextScroll,
  scrollToPlaces,
} from "../fit/scroll.js";
import { fitSlide } from "../fit/shrink.js";
import { Watch } from "../fit/watch.js";
import { showReached, showTabs } from "../fragments.js";
import { followInProse } from "../prose.js";
import { kindsOfTask } from "../task.js";

/** @typedef {import("./messages.js").FromSpeaker} FromSpeaker */

export class Screen {
  /** @type {import("../address.js").Widgets} */
  #widgets = new Map();
  /** @type {import("../task.js").Tasks} */
  #tasks = new Map();
  #following = false;
  #size = [1280, 720];
  #watch = new Watch((slide) => {
    fitSlide(slide);
    markEdges(slide);
  });
  #box;
  #send;

  /**
   * @param {HTMLElement} box
   * @param {(message: FromSpeaker) => void} send
   */
  constructor(box, send) {
    this.#box = box;
    this.#send = send;
    this.stage = one(box, ".reveal");
    new ResizeObserver(() => this.fit(this.#size)).observe(box);
  }

  get slides() {
    return all(this.stage, ".slides > section");
  }

  /** @param {number[]} size that the slides are laid out in */
  fit(size) {
    this.#size = size;
    const [width, height] = size;
    const scale = Math.min(this.#box.clientWidth / width, this.#box.clientHeight / height);
    Object.assign(this.stage.style, { width: `${width}px`, height: `${height}px`, scale });
  }

  /** @param {import("./messages.js").Slide} slide */
  load({ html, widgets, tasks, setting }) {
    for (const each of [...this.#widgets.values(), ...this.#tasks.values()]) each.unmount();
    one(this.stage, ".slides").innerHTML = html;
    for (const dialog of this.stage.querySelectorAll("dialog")) dialog.close();
    for (const slide of this.slides) {
      for (const name of ["hidden", "inert", "aria-hidden", "style"]) slide.removeAttribute(name);
      slide.classList.remove("past", "future");
      slide.classList.add("present");
    }
    this.#widgets = new Map(widgets.map(({ id, spec }) => [id, this.#mount(id, spec)]));
    followInProse(this.stage, this.#widgets);
    for (const news of widgets) this.follow(news);
    this.#tasks.clear();
    for (const { kind, id, state } of tasks) {
      const element = one(this.stage, `.sheet [data-${kind}="${CSS.escape(id)}"]`);
      const task = new (kindsOfTask()[kind])(element, setting);
      task.set(state);
      task.addEventListener("deed", () => this.#send({ task: { key: task.key, deed: task.deed } }));
      this.#tasks.set(task.key, task);
    }
    this.#watch.follow(this.slides.length === 1 ? this.slides[0] : undefined);
  }

  /** @param {import("./messages.js").News} news */
  follow({ id, state, result, motion }) {
    const widget = this.#widgets.get(id);
    this.#following = true;
    if (state) widget?.set(state);
    if (result) widget?.show(result);
    if (motion) widget?.showMotion(motion);
    this.#following = false;
  }

  /** @param {import("./messages.js").TaskNews} news */
  followTask({ kind, id, state }) {
    this.#tasks.get(`${kind} ${id}`)?.set(state);
  }

  /**
   * @param {number} fragment the last one on show
   * @param {number[][]} scrolled
   * @param {string[]} tabs
   */
  showPlace(fragment, scrolled, tabs) {
    this.#showFragments(fragment);
    showTabs(this.slides[0], tabs);
    scrollToPlaces(this.slides[0], scrolled);
  }

  /** Goes on from that place as the clicker would. @param {number} fragment */
  stepFrom(fragment) {
    const [slide] = this.slides;
    const scroll = nextScroll(slide, 1);
    if (scroll) scroll();
    else {
      this.#showFragments(fragment + 1);
      bringIntoSight(slide, fragmentAt(slide, -1));
    }
    markEdges(slide);
  }

  /** @param {number} last */
  #showFragments(last) {
    for (const fragment of all(this.stage, ".fragment")) {
      const index = Number(fragment.dataset.fragmentIndex);
      fragment.classList.toggle("visible", index <= last);
      fragment.classList.toggle("current-fragment", index === last);
    }
    showReached(this.stage);
  }

  /**
   * @param {string} id
   * @param {import("../../widget/widget.js").Spec} spec
   */
  #mount(id, spec) {
    const relay = (/** @type {import("../../widget/widget.js").Intent} */ intent) =>
      this.#send({ widget: { id, intent } });
    const widget = mount(one(this.stage, `[data-widget="${id}"]`), { ...spec, relay }, null);
    let known = widget.state;
    widget.addEventListener("change", () => {
      // Only what was changed here: the room may be moving another control.
      const changed = Object.entries(widget.state).filter(([name, text]) => text !== known[name]);
      known = widget.state;
      if (this.#following) return;
      const { attachments } = widget;
      this.#send({ widget: { id, state: Object.fromEntries(changed), attachments } });
      widget.attachments = {};
    });
    return widget;
  }
}
