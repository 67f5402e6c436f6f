// On a phone the dock shows one control, and a row of names and values leads to the others.
import { all, create, one } from "../shared/dom.js";
import { Switcher } from "./switcher.js";

/**
 * Returns what brings up the first of some controls that the row has, by name.
 * @param {import("./widget.js").Widget} widget
 * @returns {(names: string[]) => void}
 */
export function enableChooser(widget) {
  const [row] = all(widget.element, ".chooser");
  if (!row) return () => {};
  const dock = one(widget.element, ".dock");
  const controls = all(dock, ".control");
  let before = widget.state;

  const away = (/** @type {HTMLElement} */ { offsetLeft, hidden }) =>
    hidden ? Number.POSITIVE_INFINITY : Math.abs(offsetLeft - dock.scrollLeft);
  // A slider that plays comes first, or nobody would find its button.
  const playing = controls.findIndex((control) => control.querySelector("[data-action=sweep]"));
  let inUse = Math.max(0, playing);
  const show = () => switcher.isShown && switcher.show(controls.map(summary), inUse);
  const turnTo = (/** @type {number} */ index) => {
    inUse = index;
    dock.scrollLeft = controls[index].offsetLeft;
    show();
  };
  const switcher = new Switcher(row, turnTo, () => turnTo(inUse), widget.signal);

  dock.addEventListener("scroll", () => {
    const distances = controls.map(away);
    inUse = distances.indexOf(Math.min(...distances));
    show();
  });
  widget.addEventListener("result", show);
  widget.addEventListener("change", () => {
    const moved = controls.map(({ hidden, dataset: { control = "" } }) => {
      return !hidden && widget.state[control] !== before[control];
    });
    before = widget.state;
    // A drag in the figure brings up a control that it has changed.
    if (switcher.isShown && moved.includes(true) && !moved[inUse]) turnTo(moved.indexOf(true));
    else show();
  });
  return (names) => {
    const shown = controls.map(({ hidden, dataset }) => !hidden && dataset.control);
    const name = names.find((each) => shown.includes(each));
    if (name && switcher.isShown) turnTo(shown.indexOf(name));
  };
}

/** A control's name over its value, as HTML. @param {HTMLElement} control */
function summary(control) {
  if (control.hidden) return "";
  const name = control.querySelector("label > span:only-of-type:not(.segments *), button > span");
  const { innerHTML } = name ?? one(control, "label, span, button");
  const fields = /** @type {HTMLInputElement[]} */ (all(control, "[type=text]"));
  const chosen = control.querySelector("option:checked, .segments :checked + span, small");
  const box = /** @type {HTMLInputElement | null} */ (control.querySelector("[type=checkbox]"));
  const typed = box ? "✗✓"[Number(box.checked)] : fields.map(({ value }) => value).join("; ");
  const value = create("b", chosen ? { innerHTML: chosen.innerHTML } : { textContent: typed });
  const className = "unused" in control.dataset ? "unused" : "";
  return `${create("span", { innerHTML, className }).outerHTML} ${value.outerHTML}`;
}
