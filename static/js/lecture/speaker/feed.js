// The room's side of the speaker page. The room alone has the deck and a Python, and decides.
import { config, locale, say } from "../config.js";
import { nextScroll, placesOf } from "../fit/scroll.js";
import { chooseTab } from "../fragments.js";
import { viewOf } from "../presenter/ink.js";
import { notify } from "../presenter/notice.js";
import { followLink } from "../prose.js";
import { hasNoOrigin } from "../start/screen.js";
import { tabsOf } from "../tabs.js";
import { listen, post } from "./messages.js";

const NAME = "pizarra-speaker";
const BLOCKED =
  "The browser blocked the speaker view. Allow pop-ups for this site, and press S again.";
const CHANGES = ["slidechanged", "fragmentshown", "fragmenthidden", "paused", "resumed"];

export class Feed {
  /** @type {Window | undefined} */
  #speaker;
  #loadedAt = 0;
  /** Which slides the speaker page has. */
  #fed = "";
  /** While a change of the speaker's is being made. An echo would pull their slider back. */
  #obeying = false;
  /** The latest, for a speaker page that opens later. @type {import("./messages.js").FromRoom} */
  #audience = {};

  /**
   * @param {import("../address.js").Widgets} widgets
   * @param {import("../presenter/ink.js").Ink} ink
   * @param {import("../presenter/moves.js").Moves} moves
   * @param {import("../large.js").LargeView} large
   * @param {(command: string) => void} run
   */
  constructor(widgets, ink, moves, large, run) {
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
  #receive({ hello, command, slide, tab, link, mark, widget: news }, source) {
    if (hello === this.#loadedAt) return;
    if (hello) this.#welcome(source, hello);
    if (command) this.run(command);
    if (tab) chooseTab(tab);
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

  /**
   * @param {Window} speaker
   * @param {number} loadedAt
   */
  #welcome(speaker, loadedAt) {
    if (!this.#speaker) this.#watchRoom();
    [this.#speaker, this.#loadedAt, this.#fed] = [speaker, loadedAt, ""];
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
    // A change of size tells that a diagram or some output has come.
    const parts = [...all[slide].querySelectorAll(".sheet:not(:has(> .stage)) > *")];
    const sizes = parts.map(({ clientHeight }) => clientHeight);
    const wanted = String([slide, next, viewOf(all[slide]), sizes, isOverview]);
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
    return { html: slide.outerHTML, widgets };
  }
}
