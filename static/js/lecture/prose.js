// The slides' text as it follows the widgets: live numbers, links that set controls, and goals.
import { all, closest, create } from "../shared/dom.js";
import { applyQuery } from "./address.js";

/** @typedef {import("./address.js").Widgets} Widgets */

const MOVE = "[role=tabpanel] ol > li:has(a[data-preset])";

/**
 * @param {ParentNode} text
 * @param {Widgets} widgets
 */
export function followInProse(text, widgets) {
  const links = /** @type {HTMLAnchorElement[]} */ (all(text, "a[data-preset]"));
  for (const [id, widget] of widgets) {
    const [quotes, goals] = [quotesOf(text, id), all(text, `[data-goal="${id}"]`)];
    const quote = () => showNumbers(quotes, widget.result, "stale" in widget.element.dataset);
    widget.addEventListener("stale", quote);
    widget.addEventListener("result", () => {
      quote();
      for (const goal of goals) {
        goal.dataset.met = String(widget.hasMetGoal);
        goal.toggleAttribute("data-given", Boolean(widget.result.isGiven));
      }
    });

    const own = links.filter((link) => setBy(link).includes(id));
    const markLinks = () => {
      for (const link of own) link.classList.toggle("applied", isApplied(widgets, link.search));
      for (const link of own) hush(link, usesOwnFile(widget));
    };
    widget.addEventListener("change", markLinks);
    markLinks();
  }
}

/** Whether it has a value that no link carries. @param {import("../widget/widget.js").Widget} widget */
export const usesOwnFile = ({ spec, state, initial }) =>
  Object.keys(state).some((name) => spec.controls[name].private && state[name] !== initial[name]);

/**
 * What a move says will happen is true of the author's data. Unless it quotes live numbers, only
 * its link stands over a reader's own.
 * @param {HTMLElement} link
 * @param {boolean} on
 */
function hush(link, on) {
  const move = link.closest(MOVE);
  if (!move || move.querySelector("[data-live]") || on === move.hasAttribute("data-hushed")) return;
  move.toggleAttribute("data-hushed", on);
  for (const node of [move, ...all(move, ":has(a[data-preset])")].flatMap((n) => [
    ...n.childNodes,
  ])) {
    if (node instanceof Text) node.replaceWith(create("span", { textContent: node.data }));
  }
  for (const part of all(move, ":not(a[data-preset], a[data-preset] *, :has(a[data-preset]))")) {
    part.toggleAttribute("hidden", on);
  }
}

/** @param {Widgets} widgets */
export function enablePresets(widgets) {
  document.addEventListener("click", (event) => {
    const link = closest(event, "a[data-preset]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    followLink(widgets, link);
  });
}

/**
 * @param {Widgets} widgets
 * @param {{search: string, hash: string}} link
 */
export function followLink(widgets, { search, hash }) {
  applyQuery(widgets, search);
  if (hash) location.hash = hash;
}

/**
 * @param {Widgets} widgets
 * @param {string} query
 */
function isApplied(widgets, query) {
  return [...new URLSearchParams(query)].every(([key, text]) => {
    const [id, name] = key.split(".");
    const widget = widgets.get(id);
    return widget?.state[name] === widget?.parse(name, text);
  });
}

/**
 * @param {HTMLElement[]} quotes
 * @param {import("../widget/widget.js").Result} result
 */
export function showNumbers(quotes, { frame, error, doubt }, isStale = false) {
  for (const quote of quotes) {
    quote.classList.toggle("stale", isStale || Boolean(error ?? doubt));
    if (!frame) continue;
    const html = frame.readouts[quote.dataset.live?.split(".")[1] ?? ""]?.html ?? "—";
    if (quote.innerHTML !== html) quote.innerHTML = html;
  }
}

/**
 * @param {ParentNode} text
 * @param {string} id a widget's
 */
export const quotesOf = (text, id) => all(text, `[data-live^="${id}."]`);

/** The ids of the widgets whose controls a link sets. @param {{search: string}} link */
export const setBy = ({ search }) =>
  [...new URLSearchParams(search).keys()].map((key) => key.split(".")[0]);

/** The ids of the widgets whose numbers appear in some text. @param {Element} text */
export function quotedOn(text) {
  return all(text, "[data-live]").map((quote) => quote.dataset.live?.split(".")[0]);
}

/** The items of a numbered list, in a tab, that have a link that sets controls. @param {Element} slide */
export const movesOn = (slide) => all(slide, MOVE);

/**
 * Which of its slide's moves a link makes; -1 if none.
 * @param {Element} slide
 * @param {Element} link
 */
export function moveOf(slide, link) {
  const move = /** @type {HTMLElement} */ (link.closest(MOVE));
  return link.matches("[data-preset]") ? movesOn(slide).indexOf(move) : -1;
}
