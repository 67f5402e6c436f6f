// What goes with a slide's fragments: the tabs in its text, and its footnotes.
import { all } from "../shared/dom.js";
import { openTab, tabsOf } from "./tabs.js";

// Some kinds of fragment are on show before their turn.
export const UNSEEN = `.fragment:not(.visible, .custom, .grow, .shrink, .strike, [class*=highlight-],
  .fade-out, .semi-fade-out), .panel-tabset > [role=tabpanel]:not(.open), [data-uncalled]`;

export function followFragments() {
  for (const type of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) {
    Reveal.on(type, () => showReached(Reveal.getCurrentSlide()));
  }
}

/** Opens the last tab that the clicker has reached in each set. @param {Element} slide */
export function showReached(slide) {
  const reached = all(slide, ".panel-tabset > :is([role=tablist] + div, :has(> .turn.visible))");
  showTabs(
    slide,
    reached.map((panel) => panel.getAttribute("aria-labelledby") ?? ""),
  );
}

/**
 * A tab of the slide on show, opened by hand. The clicker will not come to it again.
 * @param {string} id
 */
export function chooseTab(id) {
  const slide = Reveal.getCurrentSlide();
  const open = tabsOf(slide);
  const panel = all(slide, "[role=tabpanel]").find((p) => p.getAttribute("aria-labelledby") === id);
  const turn = panel && all(panel, ":scope > .turn:not(.visible)")[0];
  if (turn) Reveal.navigateFragment(Number(turn.dataset.fragmentIndex));
  showTabs(slide, [...open, id]);
}

/**
 * Opens them, and shows only the footnotes whose calls can then be seen.
 * @param {Element} slide
 * @param {string[]} ids
 */
export function showTabs(slide, ids) {
  for (const id of ids) openTab(slide, id);
  for (const footnote of all(slide, ".footnotes > li")) {
    const number = footnote.getAttribute("value");
    const calls = all(slide, "sup.footnote").filter((call) => call.textContent === number);
    const isUncalled = calls.length > 0 && calls.every((call) => call.closest(UNSEEN));
    footnote.toggleAttribute("data-uncalled", isUncalled);
  }
}
