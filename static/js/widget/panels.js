// On a phone a figure's panels take turns. The one in front is where the reader's change shows.
import { all, one } from "../shared/dom.js";
import { Switcher } from "./switcher.js";

/** @typedef {import("./widget.js").State} State */

export class Panels {
  #widget;
  #switcher;
  /** @type {string[]} */
  #names;
  #first;
  #front;
  /** The latest frame's panels, as HTML. @type {string[]} */
  #drawn;
  /** Those of the slide's start. @type {string[]} */
  #start;
  #state;
  /** The controls that moved last. While they go on moving, the panel stays. */
  #cause = "";
  /** What a move has asked of its frame. @type {{state: State, panel?: number} | null} */
  #wish = null;

  /** @param {import("./widget.js").Widget} widget */
  constructor(widget) {
    this.#widget = widget;
    this.#state = widget.state;
    const row = one(widget.element, ".panel-buttons");
    this.#names = JSON.parse(row.dataset.names ?? "[]");
    const panels = this.#all();
    const marked = panels.findIndex((panel) => "front" in panel.dataset);
    this.#first = this.#front = Math.max(0, marked);
    const pictures = panels.map((panel) => panel.firstElementChild?.cloneNode(false));
    this.#start = this.#drawn = pictures.map(openingTag);
    const turnTo = (/** @type {number} */ index) => this.#turnTo(index);
    this.#switcher = new Switcher(row, turnTo, () => turnTo(this.#front), widget.signal);
  }

  /**
   * Shows the panel that a move is about, once it has set the controls.
   * @param {number | undefined} named by the author
   * @param {string[]} readouts those that the move quotes
   */
  showMove(named, readouts) {
    const quoted = this.#all().findIndex((panel) =>
      all(panel, "[data-readout]").some(({ dataset }) => readouts.includes(dataset.readout ?? "")),
    );
    const panel = named ?? (quoted < 0 ? undefined : quoted);
    this.#wish = this.#widget.isCurrent ? null : { state: this.#widget.state, panel };
    if (panel !== undefined) this.#turnTo(panel);
    else if (this.#widget.isCurrent) this.#turnTo(this.#first);
  }

  /**
   * @param {import("../python/python.js").Frame} frame just drawn
   * @param {State} state
   */
  follow({ panels, names }, state) {
    const cause = Object.keys(state).filter((name) => state[name] !== this.#state[name]);
    const wish = this.#wish?.state === state ? this.#wish : null;
    let front = this.#front;
    if (this.#switcher.isShown && cause.length && (wish || String(cause) !== this.#cause)) {
      const liked = wish ? this.#first : front;
      const since = (/** @type {string[]} */ before) =>
        [...panels.keys()].filter((i) => differs(before[i], panels[i], i === liked));
      // A move also undoes the one before it, which is not what it is about.
      const moved = wish ? since(this.#start) : [];
      const latest = since(this.#drawn);
      const both = moved.filter((i) => latest.includes(i));
      const changed = [both, moved].find(({ length }) => length) ?? latest;
      front = wish?.panel ?? (changed.includes(liked) ? liked : (changed[0] ?? liked));
      this.#cause = wish ? "" : String(cause);
    }
    const { initial } = this.#widget;
    if (Object.keys(state).every((name) => state[name] === initial[name])) this.#start = panels;
    [this.#drawn, this.#names, this.#state] = [panels, names, state];
    this.#turnTo(front);
  }

  #all() {
    return all(this.#widget.view.figure, ".panel");
  }

  /** @param {number} index */
  #turnTo(index) {
    const panels = this.#all();
    this.#front = panels[index] ? index : 0;
    for (const [i, panel] of panels.entries())
      panel.toggleAttribute("data-front", i === this.#front);
    if (!this.#switcher.isShown) return;
    const labels = this.#names.map(
      (name) => `<span style="--letters:${name.replace(/<.*?>/g, "").length}">${name}</span>`,
    );
    this.#switcher.show(labels.length > 1 ? labels : [], this.#front);
  }
}

/** @param {Node | undefined} copy */
const openingTag = (copy) => (copy instanceof SVGElement ? copy.outerHTML : "");

/**
 * Pictures of two sizes differ everywhere, so those are compared by their descriptions. Those say
 * little of a map, so one that `isLiked` gets the benefit of the doubt.
 */
function differs(before = "", after = "", isLiked = false) {
  const same = (/** @type {RegExp} */ part) => part.exec(before)?.[0] === part.exec(after)?.[0];
  if (same(/viewBox="[^"]*"/)) return before !== after;
  const isAlike = same(/aria-label="[^"]*"/) && same(/data-turns="[^"]*"/);
  return !isAlike || (isLiked && after.includes("<image"));
}
