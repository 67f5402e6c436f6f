// An exercise's hints and solution, which need no Python.
import { all, one } from "../../shared/dom.js";

/**
 * @param {HTMLElement} element
 * @param {import("../../shared/words.js").Say} say
 */
export function enableHelp(element, say) {
  const hints = all(element, ".hints > li");
  const next = element.querySelector("[data-action=hint]");
  const [toggle, solution] = all(element, "[data-action=solution], .solution");

  next?.addEventListener("click", () => {
    const [hint, ...others] = hints.filter(({ hidden }) => hidden);
    if (!hint) return;
    hint.hidden = false;
    bringIntoView(hint);
    next.textContent = say("Another hint");
    if (others.length) return;
    if (next === document.activeElement) one(element, ".hints").focus({ preventScroll: true });
    next.setAttribute("hidden", "");
  });
  toggle?.addEventListener("click", () => {
    solution.hidden = !solution.hidden;
    toggle.setAttribute("aria-expanded", String(!solution.hidden));
    bringIntoView(solution);
  });
}

/** @param {HTMLElement} element */
export const bringIntoView = (element) => element.scrollIntoView({ block: "nearest" });
