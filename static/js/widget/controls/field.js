// A line of text, which the figure follows as it is typed.
import { one } from "../../shared/dom.js";

/** @type {import("./index.js").Kind} */
export const field = {
  parse: (text, { most }) => [...text.replace(/[\r\n]/g, " ")].slice(0, most).join(""),
  bind(element, _, host) {
    const input = /** @type {HTMLInputElement} */ (one(element, "input"));
    input.addEventListener("input", () => host.set(input.value));
    return {
      show(text) {
        if (input.value !== text) input.value = text; // or the caret would jump
      },
    };
  },
};
