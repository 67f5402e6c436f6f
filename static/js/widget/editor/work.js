// A reader's work on a site's files. Whatever is replaced, other than by typing over it, is kept.
// This knows nothing of the page: a file is a path, and a widget is a name.
import { difference } from "./difference.js";
import { merge } from "./merge.js";
import { keeping, keysOf } from "./work-keys.js";

/**
 * @typedef {object} Version of one file, stored under edit:PATH, draft:PATH and origin:PATH
 * @property {string | null} edit what runs in place of the published text
 * @property {string | null} draft what has been typed since
 * @property {string} [base] the published text that it began from; the first release kept none
 * @property {string[]} widgets those that it was typed from
 *
 * @typedef {object} Kept versions that were set aside together, stored under kept:ID
 * @property {string} id
 * @property {number} when
 * @property {"restore" | "switch" | "tab" | "preview" | "import" | "moved"} why
 * @property {boolean} unseen it was not the reader's doing, and they have not looked yet
 * @property {Record<string, Version>} files
 *
 * @typedef {import("./store.js").Changes} Changes
 */

/** Fires "change" after anything changes, here or in another tab. */
export class Work extends EventTarget {
  /** The texts on this page, once they have been downloaded. @type {Record<string, string>} */
  published = {};
  #store;
  /** Files with text from this tab that has not been both run and saved. @type {Set<string>} */
  #typedHere = new Set();

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    super();
    this.#store = store;
  }

  get isSaved() {
    return this.#store.isSaved;
  }

  /** Every file that has a version, in use or kept. */
  paths() {
    const inUse = this.#store.keys().flatMap((key) => key.match(/^(?:edit|draft):(.*)/)?.[1] ?? []);
    return [...new Set([...inUse, ...this.kept().flatMap(({ files }) => Object.keys(files))])];
  }

  /** @param {string} path */
  editOf(path) {
    return this.#store.get(`edit:${path}`);
  }

  /**
   * @param {string} path
   * @returns {Version | null}
   */
  versionOf(path) {
    const [edit, draft] = [this.editOf(path), this.#store.get(`draft:${path}`)];
    if (edit === null && draft === null) return null;
    return { widgets: [], ...this.#store.record(`origin:${path}`), edit, draft };
  }

  /** @param {string} path */
  textOf(path, version = this.versionOf(path)) {
    return version?.draft ?? version?.edit ?? this.published[path] ?? "";
  }

  /**
   * Whether the published file has changed since the reader's version began, or may have.
   * @param {string} path
   */
  isBehind(path) {
    const [version, published] = [this.versionOf(path), this.published[path]];
    if (!version || published === undefined) return false;
    return published !== version.base && published !== this.textOf(path);
  }

  /** The latest first. @returns {Kept[]} */
  kept() {
    const keys = this.#store.keys().filter((key) => key.startsWith("kept:"));
    const records = keys.map((key) => this.#store.record(key));
    return records.filter((kept) => kept?.files).sort((a, b) => b.when - a.when);
  }

  /**
   * @param {string} path
   * @param {string} text
   * @param {string} widget
   */
  type(path, text, widget) {
    const shown = this.textOf(path);
    this.#typedHere.delete(path); // `text` goes on from it, whatever another tab has done
    this.#pull();
    const old = this.versionOf(path);
    const theirs = old && this.textOf(path) !== shown ? keeping({ [path]: old }, "tab") : {};
    const { edit = null, base, widgets = [] } = old ?? { base: this.published[path] };
    const draft = text === (edit ?? this.published[path]) ? null : text;
    const version = { edit, draft, base, widgets: [...new Set([...widgets, widget])] };
    this.#typedHere.add(path);
    this.#write(theirs, keysOf(path, version));
  }

  /**
   * Makes the drafts the text that runs.
   * @param {string[]} paths
   */
  run(paths) {
    this.#pull();
    const changes = Object.entries(this.#versionsOf(paths)).map(([path, version]) => {
      const text = this.textOf(path);
      const edit = text === this.published[path] ? null : text;
      return keysOf(path, { ...version, edit, draft: null });
    });
    this.#write(...changes);
    if (this.isSaved) for (const path of paths) this.#typedHere.delete(path);
  }

  /**
   * Goes back to the published files.
   * @param {string[]} paths
   * @param {Kept["why"]} why
   * @param {Kept} [earlier] to be brought back together with these
   */
  setAside(paths, why, earlier) {
    this.#pull();
    this.#write(
      earlier ? { [`kept:${earlier.id}`]: null } : {},
      keeping({ ...earlier?.files, ...this.#versionsOf(paths) }, why),
      ...paths.map((path) => keysOf(path, null)),
    );
  }

  /**
   * Puts versions in use, and keeps what they replace.
   * @param {Kept["files"]} files
   * @param {string} [id] of the kept record that they are taken out of
   */
  use(files, id) {
    this.#pull();
    this.#write(
      id ? { [`kept:${id}`]: null } : {},
      keeping(this.#versionsOf(Object.keys(files)), "switch"),
      ...Object.entries(files).map(([path, version]) => keysOf(path, version)),
    );
    if (!this.isSaved) for (const path of Object.keys(files)) this.#typedHere.add(path);
  }

  /**
   * Keeps versions that come from outside the store.
   * @param {Kept["files"]} files
   * @param {Kept["why"]} why
   */
  keep(files, why) {
    this.#write(keeping(files, why));
  }

  /**
   * Keeps a version that was typed elsewhere, unless that file has its text already.
   * @param {string} path
   * @param {Version | null} version
   */
  offer(path, version) {
    const changes = this.offering(path, version);
    if (Object.keys(changes).length) this.#write(changes);
  }

  /**
   * @param {string} path
   * @param {Version | null} version
   * @param {Kept["why"]} why
   */
  offering(path, version, why = "moved") {
    const known = [this.versionOf(path), ...this.kept().map(({ files }) => files[path])];
    const has = (/** @type {Version | null} */ each) =>
      each && this.textOf(path, each) === this.textOf(path, version);
    return version && !known.some(has) ? keeping({ [path]: version }, why) : {};
  }

  /**
   * Changes what is known of where a version came from.
   * @param {string} path
   * @param {{base?: string, widgets?: string[]}} origin
   */
  setOrigin(path, origin) {
    this.#pull();
    const version = this.versionOf(path);
    this.#write(keysOf(path, version && { ...version, ...origin }));
  }

  /** @param {Kept} kept */
  markSeen(kept) {
    this.#write({ [`kept:${kept.id}`]: JSON.stringify({ ...kept, unseen: false }) });
  }

  /** @param {Kept} kept */
  discard({ id }) {
    this.#write({ [`kept:${id}`]: null });
  }

  /** The whole store, with what it has not been able to save. */
  everything() {
    this.followOtherTabs();
    return Object.fromEntries(this.#store.keys().map((key) => [key, this.#store.get(key) ?? ""]));
  }

  /**
   * Adds all of another store's work, or throws and adds none.
   * @param {Record<string, string>} entries
   */
  import(entries) {
    const { changes, ...counts } = merge(this, entries);
    if (!this.#store.writeIfItFits(changes)) {
      throw new Error("Nothing was imported: this browser's storage is full or blocked.");
    }
    this.dispatchEvent(new Event("change"));
    return counts;
  }

  followOtherTabs() {
    if (this.#pull()) this.dispatchEvent(new Event("change"));
  }

  /** Returns whether another tab has changed anything. */
  #pull() {
    const mine = Object.entries(this.#versionsOf([...this.#typedHere]));
    const changed = this.#store.pull();
    for (const [path, version] of mine) {
      const now = this.versionOf(path);
      const [before, after] = [this.textOf(path, version), this.textOf(path, now)];
      if (before !== after) {
        this.#typedHere.delete(path);
        const { from, to } = difference(before, after);
        if (from < to) this.#keepOnce(path, version); // the other tab did more than add to it
      } else if (now?.edit && now.edit !== after && changed.includes(`edit:${path}`)) {
        this.#keepOnce(path, { ...now, draft: null }); // running the draft would replace it
      }
    }
    return changed.length > 0;
  }

  /**
   * @param {string} path
   * @param {Version} version
   */
  #keepOnce(path, version) {
    const changes = this.offering(path, version, "tab");
    if (Object.keys(changes).length) this.#store.write(changes);
  }

  /**
   * @param {string[]} paths
   * @returns {Record<string, Version>}
   */
  #versionsOf(paths) {
    const versions = paths.map((path) => [path, this.versionOf(path)]);
    return Object.fromEntries(versions.filter(([, version]) => version));
  }

  /** @param {Changes[]} changes */
  #write(...changes) {
    this.#store.write(Object.assign({}, ...changes));
    this.dispatchEvent(new Event("change"));
  }
}
