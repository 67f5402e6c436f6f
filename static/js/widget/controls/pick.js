// Choices among what a widget finds in a file: in a dialog or, with none in use, as a question.
import { all, closest, create, one } from "../../shared/dom.js";
import { flows } from "../room.js";

/** @typedef {import("../widget.js").Widget} Widget */

/** @type {import("./index.js").Kind} */
export const pick = {
  parse: (text) => text,
  bind(element, _, host) {
    const { widget } = host;
    const name = element.dataset.control ?? "";
    const list = element.querySelector("select");
    const boxes = () => /** @type {HTMLInputElement[]} */ (all(element, "input"));
    const choose = (/** @type {{value: string}[]} */ chosen) => {
      const text = JSON.stringify(chosen.map(({ value }) => value));
      widget.set({ ...clearedPicks(widget, name), [name]: text });
    };
    element.addEventListener("change", () => {
      choose(list ? [list] : boxes().filter((box) => box.checked));
    });
    const [question] = all(widget.element, `[data-question="${name}"]`);
    question?.addEventListener("click", (event) => {
      const answer = closest(event, "button");
      if (answer instanceof HTMLButtonElement) choose([answer]);
    });

    const shownAs = (/** @type {string} */ text) => text || widget.say("(empty)");
    const button = (/** @type {string} */ value) =>
      create("button", { type: "button", value, textContent: shownAs(value) });
    const checkbox = (/** @type {string} */ value) => {
      const label = document.createElement("label");
      label.append(create("input", { type: "checkbox", value }), shownAs(value));
      return label;
    };

    let built = "";
    return {
      show() {},
      follow(frame) {
        const [, offered = [], chosen = []] = frame.options.find(([of]) => of === name) ?? [];
        element.hidden = !offered.length;
        if (built !== JSON.stringify(offered)) {
          built = JSON.stringify(offered);
          if (list) {
            list.replaceChildren(...offered.map((text) => new Option(shownAs(text), text)));
            one(question, "div").replaceChildren(...offered.map(button));
          } else one(element, "fieldset div").replaceChildren(...offered.map(checkbox));
        }
        // A frame can be older than the reader's last click, which it must not undo.
        /** @type {string[] | null} */
        const picked = JSON.parse(host.get() || "null");
        const shown = picked?.every((text) => offered.includes(text)) ? picked : chosen;
        for (const box of boxes()) box.checked = shown.includes(box.value);
        if (!list) return;
        list.selectedIndex = offered.indexOf(shown[0]);
        showQuestion(widget, question, offered.length > 0 && !chosen.length);
      },
    };
  },
};

/**
 * Values that clear a widget's picks: all of them, or those that depend on one.
 * @param {Widget} widget
 * @param {string} [changed]
 */
export function clearedPicks(widget, changed) {
  const controls = /** @type {[string, {kind: string, dependsOn?: string}][]} */ (
    Object.entries(widget.spec.controls)
  );
  const picks = controls.filter(
    ([, { kind, dependsOn }]) => kind === "pick" && (!changed || dependsOn === changed),
  );
  return Object.fromEntries(picks.map(([name]) => [name, ""]));
}

/**
 * @param {Widget} widget
 * @param {HTMLElement} opener
 */
export function enablePicks(widget, opener) {
  const dialog = widget.element.querySelector("dialog");
  if (!dialog) return;
  opener.addEventListener("click", () => dialog.showModal());
  // A click on the backdrop has the dialog itself as its target.
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  widget.addEventListener("hide", () => dialog.close());
}

/**
 * Brings the reader's eyes and keyboard to a new question, and on from an answered one.
 * @param {Widget} widget
 * @param {HTMLElement} question
 * @param {boolean} isOpen
 */
function showQuestion(widget, question, isOpen) {
  if (isOpen === !question.hidden) return;
  const hadFocus = question.contains(document.activeElement);
  question.hidden = !isOpen;
  if (!widget.isVisible) return;
  if (isOpen) {
    question.focus({ preventScroll: true });
    if (flows(widget.view.figure)) question.scrollIntoView({ block: "nearest" });
  } else if (hadFocus) {
    all(widget.element, "[data-action=picks]")[0]?.focus({ preventScroll: true });
  }
}
