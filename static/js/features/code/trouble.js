// Which of a student's pieces is spoiling a figure, how, and where it can be mended.
import { create } from "../../shared/dom.js";

/**
 * @param {import("../../widget/widget.js").Widget} widget
 * @param {string[]} used the paths of the pieces that it ran on
 * @param {import("./running.js").Page} page
 */
export function troubleWith({ element, result }, used, { store, say, pieces }) {
  const { error, hushed, slowest } = result;
  const hasPassed = (/** @type {string} */ path) =>
    store.get(`verdict:${path}`)?.startsWith("passed");
  const isHere = (/** @type {string} */ path) =>
    element.closest("section")?.querySelector(`[data-exercise="${CSS.escape(pieces[path]?.id)}"]`);
  const failure = error ?? hushed;
  const named = used.find((path) => path === failure?.file);
  const unproved = used.filter((path) => !hasPassed(path));
  // A wrong result often fails only in the right code that is given it.
  const culprit = named && !hasPassed(named) ? named : (unproved[0] ?? named);
  // An exercise on this slide has its own feedback beside it.
  const path = (failure && culprit) || slowest || unproved.find((path) => !isHere(path));
  if (!path) return null;

  const english =
    failure && culprit
      ? "Your {names} stops this figure."
      : slowest
        ? "Your {names} makes this slow: operations on whole arrays are far quicker than loops."
        : "Drawn with your {names}, which has not passed its checks.";
  /** @type {(string | Node)[]} */
  const more = [];
  // Any other error is shown in the figure's place.
  if (hushed && !error && culprit) more.push(create("samp", { textContent: hushed.message }), " ");
  if (pieces[path] && !isHere(path)) {
    const { href, lecture, slide } = pieces[path];
    const textContent = say("{lecture}, slide {slide}", { lecture, slide });
    more.push(create("a", { href, textContent }));
  }
  return { path, english, more };
}
