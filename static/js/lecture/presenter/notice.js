import { create, one } from "../../shared/dom.js";

const MS_A_CHARACTER = 90;

/** Shows some words over the slide, for long enough to read them. @param {string} textContent */
export function notify(textContent) {
  const notice = create("span", { textContent });
  setTimeout(() => notice.remove(), textContent.length * MS_A_CHARACTER);
  one(document, ".presenter-notice").replaceChildren(notice);
}
