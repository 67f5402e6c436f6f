// Lets a cell's widget run on the student's versions of the cells above it, and says when it does.
import { create } from "../../shared/dom.js";
import { Whose } from "./whose.js";

/**
 * @param {import("../../widget/widget.js").Widget} widget
 * @param {import("./cells.js").Notebook} notebook
 */
export function followCells(widget, notebook) {
  const { work, say, language, tasks } = notebook.page;
  const whose = Whose.over(widget);
  tasks.set(whose.key, whose);
  const read = () => {
    const texts = [...notebook.textsTo(widget.spec.cells?.origin[0] ?? 0).entries()];
    return Object.fromEntries(texts.filter(([i, text]) => text !== notebook.spec.steps[i].text));
  };
  const show = () => {
    const { isSetAside } = whose.state;
    const { called = [], error } = widget.result; // Python says which of them the figure needs
    const slides = new Set(called.map((index) => String(notebook.slideOf(Number(index)))));
    const numbers = new Intl.ListFormat(language).format(slides);
    const english = error
      ? "Your code on slide {numbers} stops this figure."
      : "Drawn with your code on slide {numbers}.";
    const wanted = isSetAside ? say("Drawn with the original code.") : say(english, { numbers });
    whose.set({
      words: create("span", { textContent: wanted }).innerHTML,
      choice: isSetAside ? say("Use mine") : say("Use the original"),
      presence: isSetAside || slides.size ? "shown" : "hidden",
      isYours: slides.size > 0,
    });
  };
  whose.follow(widget, work, read, show);
}
