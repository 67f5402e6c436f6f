// A reader's own file. It goes to the worker and nowhere else.
import { all, one } from "../../shared/dom.js";
import { clearedPicks, enablePicks } from "./pick.js";

/** @typedef {import("./index.js").Kind} Kind */

let opened = 0;

/** @type {Kind} */
export const file = {
  parse: (text) => text,
  bind(element, { megabytes, replaces }, { widget }) {
    const control = element.dataset.control ?? "";
    const path = `_uploads/${widget.id}.${control}.bin`;
    /**
     * @param {string} text
     * @param {Uint8Array | string} bytes
     */
    const attach = (text, bytes) => {
      widget.attachments[path] = bytes;
      // What was picked in the last file means nothing in this one.
      widget.set({ ...clearedPicks(widget), [control]: text });
    };

    const input = /** @type {HTMLInputElement} */ (one(element, "input"));
    const caption = one(element, ".opener span");
    caption.dataset.invitation ??= caption.innerHTML; // it may be mounted again with a file's name
    const { invitation } = caption.dataset;
    const close = one(element, "[data-action=close]");
    close.addEventListener("click", () => {
      attach("", "");
      input.focus({ preventScroll: true });
    });
    // On a phone the control itself is at the far end of a row.
    one(widget.element, `[data-opens="${control}"]`).addEventListener("click", () => {
      widget.bringUp([control]);
      input.click();
    });
    const picks = one(element, "[data-action=picks]");
    enablePicks(widget, picks);

    input.addEventListener("change", async () => {
      const [chosen] = input.files ?? [];
      if (!chosen) return;
      input.value = ""; // so that the same file, once corrected, can be opened again
      const { name, size } = chosen;
      if (size > megabytes * 1e6) {
        const values = { name, size: Math.ceil(size / 1e6), limit: megabytes };
        return widget.refuse(
          widget.say("{name} is {size} MB, and the limit is {limit} MB.", values),
        );
      }
      try {
        opened += 1;
        attach(JSON.stringify({ name, path, opened }), new Uint8Array(await chosen.arrayBuffer()));
      } catch (error) {
        widget.refuse(`${name}: ${error}`);
      }
    });

    return {
      show(text) {
        close.hidden = !text;
        for (const idle of all(widget.element, `[data-control="${replaces}"]`)) {
          idle.hidden = Boolean(text);
        }
        if (text) caption.textContent = JSON.parse(text).name;
        else caption.innerHTML = invitation;
      },
      follow(frame) {
        picks.hidden = !frame.options.length;
      },
    };
  },
};
