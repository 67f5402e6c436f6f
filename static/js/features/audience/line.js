// The page's end of the connection to the relay, and what each side keeps over a reload.
import { config, root } from "../../lecture/config.js";
import { Store } from "../../widget/editor/store.js";

/**
 * @typedef {[round: number, stage: "count" | "bars" | "answer"]} Poll
 *
 * @typedef {object} State the lecturer's
 * @property {string} lecture its name
 * @property {Record<string, string>} folders by language, the lecturer's first
 * @property {string} heading of the slide, for one with no anchor
 * @property {number} slide
 * @property {string} anchor a selector of something on the slide, which outlasts a redeploy
 * @property {number} fragment
 * @property {Record<string, Poll>} polls by quiz; one that is not here is in its first count
 * @property {{at: number, query: string}} [figure] the latest that was sent
 * @property {boolean} [isOver]
 * @property {number} [at]
 *
 * @typedef {object} Report a student's
 * @property {string} lecture
 * @property {Record<string, string[] | number>} votes by round and quiz, as in "1 ID"
 * @property {Record<string, string>} controls by widget and name, as in "valley.eta"
 * @property {string[]} done by kind and id, as in "challenge valley"
 * @property {boolean} [hasLeft]
 *
 * @typedef {{isConnected?: boolean, invitation?: string, state?: State, reports?: any[]}} News
 */

export const LASTS_MS = 4 * 3_600_000; // since it was last in use

/** Apart from the reader's work, which is exported, since it has keys. */
export const memory = new Store(`pizarra-audience:${config.preview ? "preview" : root.pathname}:`);

export const newSeed = () =>
  [...crypto.getRandomValues(new Uint8Array(32))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

/** @param {import("../../widget/widget.js").Widget} widget */
export const sharedControls = ({ spec }) =>
  Object.keys(spec.controls).filter((name) => spec.controls[name].isShared);

/** @param {HTMLElement} slide */
export const headingOf = (slide) => slide.querySelector("h1, h2")?.textContent?.slice(0, 80) ?? "";

export class Line {
  isConnected = false;
  #said = "";
  /** @type {Worker | undefined} */
  #worker;
  /** @type {object | undefined} */
  #latest;
  #isEnded = false;

  /**
   * @param {{seed: string, invitation?: string}} keys
   * @param {(news: News) => void} hear
   */
  constructor(keys, hear) {
    const name = JSON.stringify({
      ...keys,
      relay: config.relay.replace("{host}", location.hostname),
    });
    const start = () => {
      if (this.#isEnded) return;
      const script = `${config.assets}/pizarra/features/audience/worker.js`;
      const worker = new Worker(script, { type: "module", name });
      this.#worker = worker;
      worker.onmessage = ({ data }) => {
        this.isConnected = data.isConnected ?? this.isConnected;
        if (!this.#isEnded) hear(data);
      };
      // As when its script does not arrive.
      worker.onerror = (event) => {
        event.preventDefault();
        worker.terminate();
        this.isConnected = false;
        hear({});
        setTimeout(start, 3000);
      };
      if (this.#latest) worker.postMessage({ message: this.#latest });
    };
    start();
  }

  /** Unless nothing has changed. @param {State | Report} [message] none falls silent */
  say(message) {
    const text = JSON.stringify(message);
    if (text !== this.#said) this.#worker?.postMessage({ message });
    [this.#said, this.#latest] = [text, message];
  }

  /** @param {State | Report} [last] with none, it only falls silent */
  end(last) {
    const worker = this.#worker;
    this.#isEnded = true;
    if (last) worker?.postMessage({ message: last, isLast: true });
    setTimeout(() => worker?.terminate(), last ? 5000 : 0);
  }
}
