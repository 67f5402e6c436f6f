// The room's side of the speaker page. The room alone has the deck and a Python, and decides.
import { config, locale, say } from "../config.js";
import { nextScroll, placesOf } from "../fit/scroll.js";
import { chooseTab } from "../fragments.js";
import { viewOf } from "../presenter/ink.js";
import { notify } from "../presenter/notice.js";
import { followLink } from "../prose.js";
import { hasNoOrigin } from "../start/screen.js";
import { tabsOf } from "../tabs.js";
import { newsIn } from "../task.js";
import { listen, post } from "./messages.js";

const NAME = "pizarra-speaker";
const BLOCKED =
  "The browser blocked the speaker view. Allow pop-ups for this site, and press S again.";
const PARTS = ".sheet :not(:is(.widget, .program, .quiz, .goal, .stepper, [data-live]) *)";
const CHANGES = ["slidechanged", "fragmentshown", "fragmenthidden", "paused", "resumed"];

export class Feed {
  /** @type {Window | undefined} */
  #speaker;
  /** When the speaker page was loaded, and how many tasks there were then. */
  #greeted = "";
  /** Each task's state, as the speaker page has it. @type {WeakMap<EventTarget, object>} */
  #known = new WeakMap();
  /** Which slides the speaker page has. */
  #fed = "";
  /** While a change of the speaker's is being made. An echo would pull their slider back. */
  #obeying = false;
  /** The latest, for a speaker page that opens later. @type {import("./messages.js").FromRoom} */
  #audience = {};

  /**
   * @param {import("../address.js").Widgets} widgets
   * @param {import("../task.js").Tasks} tasks
   * @param {import("../presenter/ink.js").Ink} ink
   * @param {import("../presenter/moves.js").Moves} moves
   * @param {import("../large.js").LargeView} large
   * @param {(command: string) => void} run
   */
  constructor(widgets, tasks, ink, moves, large, run) {
    this.tasks = tasks;
    this.widgets = widgets;
    this.ink = ink;
    this.moves = moves;
    this.large = large;
    this.run = run;
    // From disk, a window does not tell its name.
    listen(
      (source) => source.opener === window && (hasNoOrigin || source.name === NAME),
      (message, source) => Reveal.isReady() && this.#receive(message, source),
    );
  }

  open() {
    if (this.#isOpen) this.#speaker?.focus();
    else if (!open(config.speaker, NAME, "width=1100,height=700")) notify(say(BLOCKED));
  }

  /** @param {import("./messages.js").FromRoom} message */
  send(message) {
    if ("audience" in message) this.#audience = message;
    if (this.#isOpen) post(this.#speaker, message);
  }

  get #isOpen() {
    return this.#speaker?.closed === false;
  }

  /**
   * @param {import("./messages.js").FromSpeaker} message
   * @param {Window} source
   */
  #receive({ hello, command, slide, tab, details, link, mark, task, widget: news }, source) {
    const greeting = `${hello} ${this.tasks.size}`;
    if (greeting === this.#greeted) return;
    if (hello) this.#welcome(source, greeting);
    if (task) return this.#obey(task);
    if (command) this.run(command);
    if (tab) chooseTab(tab);
    if (details !== undefined)
      Reveal.getCurrentSlide().querySelectorAll("details")[details]?.toggleAttribute("open");
    if (mark) this.ink.show(mark);
    if (slide !== undefined) {
      Reveal.toggleOverview(false);
      Reveal.slide(slide);
    }
    if (link) {
      this.moves.madeByHand(link.move);
      followLink(this.widgets, link);
    }
    const widget = news && this.widgets.get(news.id);
    if (widget) {
      if (news.intent) widget.act(news.intent);
      Object.assign(widget.attachments, news.attachments);
      this.#obeying = true;
      if (news.state) widget.set(news.state);
      this.#obeying = false;
    } else if (!mark) this.#sendView();
  }

  /** @param {NonNullable<import("./messages.js").FromSpeaker["task"]>} message */
  #obey({ key, deed: { changes = {}, request } }) {
    const task = this.tasks.get(key);
    // An echo would undo what they have typed since.
    if (task) this.#known.set(task, { ...this.#known.get(task), ...changes });
    task?.act(changes, request);
  }

  /** @param {Event} change */
  #tell = ({ target }) => {
    const task = /** @type {import("../task.js").Task<object>} */ (target);
    const state = newsIn(task.state, this.#known.get(task));
    this.#known.set(task, task.state);
    if (Object.keys(state).length) this.send({ task: { kind: task.kind, id: task.id, state } });
  };

  /**
   * @param {Window} speaker
   * @param {string} greeting
   */
  #welcome(speaker, greeting) {
    if (!this.#speaker) this.#watchRoom();
    [this.#speaker, this.#greeted, this.#fed] = [speaker, greeting, ""];
    const [page, assets] = [config.speaker, config.assets].map((to) => new URL(to, location.href));
    this.send({ welcome: { page: page.href, assets: assets.href }, ...this.#audience });
  }

  #watchRoom() {
    for (const [id, widget] of this.widgets) {
      widget.addEventListener("change", () => {
        if (!this.#obeying) this.send({ widget: { id, state: widget.state } });
      });
      widget.addEventListener("result", () => this.send({ widget: { id, result: widget.result } }));
      widget.addEventListener("motion", () => this.send({ widget: { id, motion: widget.motion } }));
    }
    // Whatever else is in the view changes on one of these.
    const soon = () => setTimeout(() => this.#sendView());
    for (const type of ["click", "keydown", "close", "resize", "scroll", "fitted"]) {
      addEventListener(type, soon, true);
    }
    for (const type of [...CHANGES, "overviewshown", "overviewhidden"]) Reveal.on(type, soon);
    this.large.addEventListener("change", soon);
  }

  #sendView() {
    if (!this.#isOpen) return;
    const all = Reveal.getSlides();
    const { h: slide, f: fragment = -1 } = Reveal.getIndices();
    const staysHere = Reveal.availableFragments().next || nextScroll(all[slide], 1);
    const next = staysHere ? slide : Math.min(slide + 1, all.length - 1);
    const isOverview = Reveal.isOverview();
    /** @type {import("./messages.js").View} */
    const view = {
      slide,
      fragment,
      scrolled: placesOf(all[slide]),
      next,
      width: Number(Reveal.getConfig().width),
      overview: isOverview ? [innerWidth, innerHeight] : null,
      black: Reveal.isPaused(),
      tabs: tabsOf(all[slide]),
      move: this.moves.at,
      tool: this.ink.tool,
      stepping: this.moves.isOn,
      sharing: Boolean(document.querySelector("dialog.share[open]")),
      theme: document.documentElement.dataset.theme ?? "",
    };
    // More elements tell that a diagram has come, say. Widgets and tasks report for themselves.
    const parts = [PARTS, "details[open]"].map((each) => all[slide].querySelectorAll(each).length);
    const wanted = String([slide, next, viewOf(all[slide]), parts, isOverview]);
    if (wanted === this.#fed) return this.send({ view });
    const slides = { current: this.#describe(all[slide]), next: this.#describe(all[next]) };
    const opensOverview = isOverview && !this.#fed.endsWith("true");
    this.#fed = wanted;
    const everyOne = opensOverview ? all.map(({ outerHTML }) => outerHTML) : undefined;
    this.send({ view, slides: { ...slides, all: everyOne } });
  }

  /** @param {HTMLElement} slide */
  #describe(slide) {
    const widgets = [...this.widgets.values()]
      .filter(({ element }) => slide.contains(element))
      .map(({ id, state, result, motion }) => {
        return { id, state, result, motion, spec: { ...config.widgets[id], ...locale } };
      });
    const here = [...this.tasks.values()].filter(({ element }) => slide.contains(element));
    for (const task of here) {
      this.#known.set(task, task.state);
      task.addEventListener("change", this.#tell);
    }
    const tasks = here.map(({ kind, id, state }) => ({ kind, id, state }));
    return { html: slide.outerHTML, widgets, tasks, setting: { ...locale, assets: config.assets } };
  }
}
