// Under the code on a touch screen: the keys that Python needs and a phone's keyboard hides.
import { indentLess, indentMore } from "@codemirror/commands";
import { showPanel } from "@codemirror/view";
import { create } from "../../shared/dom.js";

/** @typedef {import("@codemirror/view").EditorView} EditorView */

const SIGNS = '()[]:=*-+/,_@<>"#{}';

/** @param {import("../../shared/words.js").Say} say */
export function keyRow(say) {
  return showPanel.of((view) => {
    const dom = create("div", { className: "key-row" });
    const type = (/** @type {string} */ sign) =>
      view.dispatch(view.state.replaceSelection(sign), { userEvent: "input.type" });
    dom.append(
      key(view, "⇥", say("Indent"), () => indentMore(view)),
      key(view, "⇤", say("Unindent"), () => indentLess(view)),
      ...[...SIGNS].map((sign) => key(view, sign, sign, () => type(sign))),
    );
    // The code keeps the focus, or the phone's keyboard would close.
    dom.addEventListener("mousedown", (event) => event.preventDefault());
    return { dom };
  });
}

/**
 * @param {EditorView} view
 * @param {string} textContent
 * @param {string} label
 * @param {() => void} action
 */
function key(view, textContent, label, action) {
  const onclick = () => {
    action();
    view.focus();
  };
  const button = create("button", { type: "button", tabIndex: -1, textContent, onclick });
  button.setAttribute("aria-label", label);
  return button;
}
