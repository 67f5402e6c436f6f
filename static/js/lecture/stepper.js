// On a phone, a slide's moves are made one by one under the figure, each beside its effect.
import { all, closest, create, one } from "../shared/dom.js";
import { say } from "./config.js";
import { moveOf, movesOn, quotesOf, setBy, showNumbers, usesOwnFile } from "./prose.js";
import { isPhone } from "./start/screen.js";

/** @typedef {import("./address.js").Widgets} Widgets */

/** After the links themselves are enabled. @param {Widgets} widgets */
export function enableSteppers(widgets) {
  /** @type {Map<Element | null, Stepper>} */
  const steppers = new Map();
  for (const element of all(document, ".stepper")) {
    steppers.set(element.closest("section"), new Stepper(element, widgets));
  }
  document.addEventListener("click", (event) => {
    const link = closest(event, "a[data-preset]");
    if (!(link instanceof HTMLAnchorElement) || link.hash || !isPhone()) return;
    steppers.get(link.closest("section"))?.follow(link);
  });
}

class Stepper {
  /** The move on show. */
  #at = -1;
  #hasFile = false;

  /**
   * @param {HTMLElement} element
   * @param {Widgets} widgets
   */
  constructor(element, widgets) {
    this.element = element;
    this.slide = /** @type {HTMLElement} */ (element.closest("section"));
    this.widgets = all(this.slide, "[data-widget]").flatMap(
      ({ dataset }) => widgets.get(dataset.widget ?? "") ?? [],
    );
    this.moves = movesOn(this.slide);
    this.sentence = one(element, ".sentence");
    this.back = one(element, '[data-step="-1"]');
    this.next = one(element, '[data-step="1"]');
    this.guide = one(element, "[data-action=guide]");

    this.back.addEventListener("click", () => this.#make(this.#at - 1));
    this.next.addEventListener("click", () => this.#make(this.#at + 1));
    this.guide.addEventListener("click", () => {
      const top = element.getBoundingClientRect().bottom - this.slide.getBoundingClientRect().top;
      this.slide.scrollBy({ top });
    });
    for (const widget of this.widgets) {
      const quote = () => {
        const isStale = "stale" in widget.element.dataset;
        showNumbers(quotesOf(this.sentence, widget.id), widget.result, isStale);
      };
      for (const type of ["result", "stale"]) widget.addEventListener(type, quote);
      widget.addEventListener("change", () => {
        // The sentence is a copy, and a reader's file takes words from its original.
        const isOutdated = this.#hasFile !== usesOwnFile(widget);
        this.#hasFile = usesOwnFile(widget);
        if (isOutdated) this.#show(this.#at);
        this.#markLinks();
      });
      one(widget.element, "[data-action=reset]").addEventListener("click", () => this.#show(-1));
    }
    this.#show(-1);
  }

  /** Brings what a link has just done into sight. @param {HTMLAnchorElement} link */
  follow(link) {
    const widget = this.widgets.find(({ id }) => setBy(link).includes(id));
    if (!widget) return;
    if (!this.sentence.contains(link)) this.#show(moveOf(this.slide, link));
    const named = Number(link.dataset.panel);
    const quoted = quotesOf(this.sentence, widget.id).map(({ dataset }) => dataset.live ?? "");
    const readouts = quoted.map((name) => name.split(".")[1]);
    widget.panels.showMove(named > 0 ? named - 1 : undefined, readouts);
    const earlier = this.moves
      .slice(0, Math.max(0, this.#at))
      .map((move) => one(move, "a[data-preset]"));
    widget.bringUp([link.dataset.control ?? "", ...subjectsOf(link, earlier, widget)]);
    this.#standBy(this.widgets.indexOf(widget));
  }

  /** @param {number} index */
  #make(index) {
    if (index >= 0) return one(this.moves[index], "a[data-preset]").click();
    this.#show(-1);
    this.#standBy(0);
  }

  /** The sentence is a copy, and only its original knows whether the move still holds. */
  #markLinks() {
    const originals = all(this.moves[this.#at] ?? this.sentence, "a");
    for (const [i, link] of all(this.sentence, "a").entries())
      link.className = originals[i].className;
  }

  /** @param {number} turn which of the slide's widgets */
  #standBy(turn) {
    if (turn) this.element.style.setProperty("--turn", String(turn));
    else this.element.removeAttribute("style");
    const isBelowCode = this.slide.querySelector(".message .program");
    if (turn || isBelowCode) this.element.scrollIntoView({ block: "end" });
    else this.slide.scrollTop = 0;
  }

  /** @param {number} index -1 offers the first move */
  #show(index) {
    const { moves, back, next, guide } = this;
    const hadFocus = this.element.contains(document.activeElement);
    const move = moves[index];
    this.#at = index;
    this.sentence.replaceChildren();
    if (move) {
      const count = create("small", { textContent: `${index + 1}/${moves.length}` });
      this.sentence.append(count, " ", ...move.cloneNode(true).childNodes);
    }
    const tab = moves[0]?.closest("[role=tabpanel]")?.querySelector("h3")?.textContent;
    one(next, "span").textContent = move ? say("Next move") : (tab ?? "");
    back.hidden = !move;
    next.hidden = index === moves.length - 1;
    guide.hidden = Boolean(move) && !next.hidden;
    if (hadFocus && document.activeElement?.matches("[hidden], body"))
      (next.hidden ? guide : next).focus({ preventScroll: true });
  }
}

/**
 * The controls that a move is about, the likeliest first. It sets others only to undo earlier moves.
 * @param {HTMLAnchorElement} link
 * @param {Element[]} earlier the links of the moves before it
 * @param {import("../widget/widget.js").Widget} widget
 */
function subjectsOf(link, earlier, widget) {
  const queries = [...earlier, link].map(
    (each) => new URL(each.getAttribute("href") ?? "", location.href).searchParams,
  );
  const weight = (/** @type {string} */ name) => {
    const start = widget.initial[name];
    const values = queries.map((query) =>
      widget.parse(name, query.get(`${widget.id}.${name}`) ?? start),
    );
    const now = values.pop();
    const isFirstUse = values.every((value) => value === start);
    return (
      4 * Number(now !== start) + 2 * Number(now !== (values.at(-1) ?? start)) + Number(isFirstUse)
    );
  };
  const keys = [...new URLSearchParams(link.search).keys()].map((key) => key.split("."));
  const names = keys.filter(([id]) => id === widget.id).map(([, name]) => name);
  return names.sort((a, b) => weight(b) - weight(a));
}
