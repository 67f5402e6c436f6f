// The keys of localStorage that start with one prefix, held in memory. Reading costs nothing, and
// storage that is full or blocked costs only the saving.

/** @typedef {Record<string, string | null>} Changes null removes a key */

/**
 * A site's own store: sibling sites share an origin, and so a localStorage.
 * @param {URL} root
 * @param {boolean} preview
 */
export const storeOf = (root, preview) =>
  new Store(`pizarra:${preview ? "preview" : root.pathname}:`);

export class Store {
  #prefix;
  /** What storage held when last looked at. @type {Map<string, string>} */
  #stored = new Map();
  /** What it has not taken yet. @type {Map<string, string | null>} */
  #unsaved = new Map();
  /** @type {Map<string, {text: string | null, value: any}>} */
  #parsed = new Map();

  /** @param {string} prefix */
  constructor(prefix) {
    this.#prefix = prefix;
    this.pull();
  }

  /** Whether everything will survive a reload. */
  get isSaved() {
    return this.#unsaved.size === 0;
  }

  /** @param {string} key */
  get(key) {
    return (this.#unsaved.has(key) ? this.#unsaved : this.#stored).get(key) ?? null;
  }

  /**
   * A value that was written as JSON, parsed once. Null if it is damaged, so the others still open.
   * @param {string} key
   */
  record(key) {
    const text = this.get(key);
    try {
      if (this.#parsed.get(key)?.text !== text) {
        this.#parsed.set(key, { text, value: JSON.parse(text ?? "null") });
      }
      return this.#parsed.get(key)?.value;
    } catch {
      return null;
    }
  }

  keys() {
    const keys = new Set([...this.#stored.keys(), ...this.#unsaved.keys()]);
    return [...keys].filter((key) => this.get(key) !== null);
  }

  /**
   * Saves all of the changes or none, so a text that moves to another key is always in one of them.
   * What does not fit is tried again with the next write.
   * @param {Changes} changes
   */
  write(changes) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === (this.#stored.get(key) ?? null)) this.#unsaved.delete(key);
      else this.#unsaved.set(key, value);
    }
    const growth = (/** @type {string} */ key) =>
      (this.get(key)?.length ?? 0) - (this.#stored.get(key)?.length ?? 0);
    const written = [];
    try {
      // Room is made before it is needed.
      for (const key of [...this.#unsaved.keys()].sort((a, b) => growth(a) - growth(b))) {
        this.#put(key, this.get(key));
        written.push(key);
      }
    } catch {
      for (const key of written.reverse()) this.#put(key, this.#stored.get(key) ?? null);
      return;
    }
    for (const [key, value] of this.#unsaved) {
      if (value === null) this.#stored.delete(key);
      else this.#stored.set(key, value);
    }
    this.#unsaved.clear();
  }

  /**
   * Returns whether they were saved. If not they are dropped, so they hold up no later write.
   * @param {Changes} changes
   */
  writeIfItFits(changes) {
    const before = new Map(this.#unsaved);
    this.write(changes);
    if (this.isSaved) return true;
    this.#unsaved = before;
    return false;
  }

  /** Takes in what other tabs have written, and returns the keys that they changed. */
  pull() {
    const [before, now] = [this.#stored, this.#read()];
    const keys = new Set([...before.keys(), ...now.keys()]);
    const changed = [...keys].filter((key) => before.get(key) !== now.get(key));
    for (const key of changed) this.#unsaved.delete(key);
    this.#stored = now;
    return changed;
  }

  /** @returns {Map<string, string>} */
  #read() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return new Map(keys.map((key) => [key.slice(this.#prefix.length), localStorage[key]]));
    } catch {
      return this.#stored;
    }
  }

  /**
   * @param {string} key
   * @param {string | null} value
   */
  #put(key, value) {
    if (value === null) localStorage.removeItem(this.#prefix + key);
    else localStorage.setItem(this.#prefix + key, value);
  }
}
