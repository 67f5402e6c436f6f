// The tabs of a slide's guide, and sets of tabs in its text.
import { all, closest } from "../shared/dom.js";

/** @param {(tab: HTMLElement) => void} onChoose */
export function enableTabs(onChoose) {
  document.addEventListener("click", (event) => {
    const tab = closest(event, "[role=tab]");
    if (!tab) return;
    openTab(tab.closest("section") ?? document, tab.id);
    onChoose(tab);
  });
  document.addEventListener("keydown", (event) => {
    const tab = closest(event, "[role=tab]");
    if (!tab?.parentElement) return;
    const tabs = all(tab.parentElement, "[role=tab]");
    const index = tabs.indexOf(tab);
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    tabs.at(to % tabs.length)?.focus();
    tabs.at(to % tabs.length)?.click();
  });
}

/** The id of the tab that is open in each of its sets. @param {Element} slide */
export const tabsOf = (slide) => all(slide, "[role=tab][aria-selected=true]").map(({ id }) => id);

/**
 * @param {ParentNode} slide
 * @param {string} id ignored unless the slide has that tab
 */
export function openTab(slide, id) {
  // A slide may have more than one set.
  const set = all(slide, "[role=tab]").find((tab) => tab.id === id)?.parentElement?.parentElement;
  if (!set) return;
  for (const tab of all(set, ":scope > * > [role=tab]")) {
    tab.ariaSelected = String(tab.id === id);
    tab.tabIndex = tab.id === id ? 0 : -1;
  }
  for (const panel of all(set, ":scope > [role=tabpanel]")) {
    panel.classList.toggle("open", panel.getAttribute("aria-labelledby") === id);
  }
}
