// Something on a slide that a reader works on: a quiz, an exercise, a cell. As for a widget, its state
// is all that it shows, so the speaker page, the audience and printing set that and follow it.

/**
 * @typedef {object} Deed what a reader does, in either window
 * @property {object} [changes] to the state
 * @property {string} [request] for what only the room's window can do, such as running code
 *
 * @typedef {object} Setting what a task is handed of its page
 * @property {Record<string, string>} words
 * @property {string} decimalMark
 * @property {string} assets the folder of the scripts
 *
 * @typedef {Map<string, Task<any>>} Tasks by key
 * @typedef {new (element: HTMLElement, setting: Setting) => Task<any>} Kind
 */

/**
 * Fires "change" when its state does, and "deed" when a reader has done something.
 * @template {object} State plain data
 */
export class Task extends EventTarget {
  /** The latest. @type {Deed} */
  deed = {};

  /**
   * @param {string} kind its element has `data-KIND="ID"`
   * @param {HTMLElement} element
   * @param {State} state
   */
  constructor(kind, element, state) {
    super();
    this.kind = kind;
    this.id = element.dataset[kind] ?? "";
    this.key = `${kind} ${this.id}`;
    this.element = element;
    /** Replaced, never changed in place. */
    this.state = state;
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    const news = newsIn(changes, this.state);
    if (!Object.keys(news).length) return;
    this.state = { ...this.state, ...news };
    this.draw(news);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Partial<State>} changes
   * @param {string} [request]
   */
  act(changes, request) {
    this.set(changes);
    this.deed = { changes, request };
    this.dispatchEvent(new Event("deed"));
  }

  /** Makes the element show the state. @param {Partial<State>} _news what has changed */
  draw(_news) {}

  /** For printing. Returns what puts the screen back. @returns {() => void} */
  putOnPaper() {
    return () => {};
  }

  /** When its element is thrown away. */
  unmount() {}
}

/**
 * @template {object} Values
 * @param {Values} values
 * @param {any} known
 * @returns {Partial<Values>} those that differ
 */
export function newsIn(values, known) {
  const isNew = (/** @type {[string, unknown]} */ [name, value]) =>
    value !== known[name] && JSON.stringify(value) !== JSON.stringify(known[name]);
  return /** @type {any} */ (Object.fromEntries(Object.entries(values).filter(isNew)));
}

/** Those that this page's features have scripts for, by name. @returns {Record<string, Kind>} */
export const kindsOfTask = () => (window.pizarraTasks ??= {});
