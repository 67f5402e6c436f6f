// Lets a cell's widget run on the student's versions of the cells above it, and says when it does.
import { Whose } from "./whose.js";

/**
 * @param {import("../../widget/widget.js").Widget} widget
 * @param {import("./cells.js").Notebook} notebook
 */
export function followCells(widget, notebook) {
  const { work, say, language } = notebook.page;
  const whose = new Whose(widget);
  const read = () => {
    const texts = [...notebook.textsTo(widget.spec.cells?.origin[0] ?? 0).entries()];
    return Object.fromEntries(texts.filter(([i, text]) => text !== notebook.spec.steps[i].text));
  };
  const show = () => {
    const { line, words, toggle, isSetAside } = whose;
    const { called = [], error } = widget.result; // Python says which of them the figure needs
    const slides = new Set(called.map((index) => String(notebook.slideOf(Number(index)))));
    const numbers = new Intl.ListFormat(language).format(slides);
    const english = error
      ? "Your code on slide {numbers} stops this figure."
      : "Drawn with your code on slide {numbers}.";
    const wanted = isSetAside ? say("Drawn with the original code.") : say(english, { numbers });
    if (words.textContent !== wanted) words.textContent = wanted;
    toggle.textContent = isSetAside ? say("Use mine") : say("Use the original");
    line.hidden = !isSetAside && !slides.size;
    widget.element.toggleAttribute("data-yours", slides.size > 0);
  };
  whose.follow(work, read, show);
}
