// Lets a widget run on the student's versions of the exercises that it calls, and says when it does.
import { create } from "../../shared/dom.js";
import { nameOf } from "../../widget/figure.js";

/**
 * @param {import("../../widget/widget.js").Widget} widget
 * @param {import("./main.js").Page} page
 */
export function driveWidget(widget, { work, say, language }) {
  const { element, spec, signal } = widget;
  const words = create("span", {});
  words.setAttribute("role", "status");
  const toggle = create("button", { type: "button" });
  const label = create("p", { className: "whose" });
  label.append(words, toggle);
  element.prepend(label);

  let wantsSolution = false;
  /** @type {Record<string, string>} */
  let written = {};
  /** Every one that it has called: a later frame may come from a cache. @type {Set<string>} */
  const called = new Set();
  const list = (/** @type {string[]} */ paths) =>
    new Intl.ListFormat(language).format(paths.map(nameOf));

  const show = () => {
    const relevant = spec.exercises.filter((path) => called.has(path) || !widget.result.frame);
    const own = relevant.filter((path) => path in written);
    const isOwn = own.length > 0 && !wantsSolution;
    const rest = relevant.filter((path) => !own.includes(path));
    const sentences = [
      isOwn && say("Drawn with your {names}.", { names: list(own) }),
      isOwn && rest.length && say("The solution stands in for {names}.", { names: list(rest) }),
      !isOwn &&
        say(
          own.length
            ? "Drawn with the solution."
            : "Drawn with the solution, until you write yours.",
        ),
    ];
    const text = sentences.filter(Boolean).join(" ");
    if (words.textContent !== text) words.textContent = text;
    toggle.textContent = say(wantsSolution ? "Use mine" : "Use the solution");
    toggle.hidden = !own.length;
    label.style.visibility = relevant.length ? "" : "hidden";
    element.toggleAttribute("data-yours", isOwn);
  };
  const apply = () => {
    const attempts = wantsSolution ? {} : written;
    const isSame = JSON.stringify(attempts) === JSON.stringify(widget.attempts ?? {});
    widget.attempts = attempts;
    if (!isSame) widget.act({ restart: true });
    show();
  };
  const follow = () => {
    const texts = spec.exercises.map((path) => [path, work.editOf(path)]);
    const now = Object.fromEntries(texts.filter(([, text]) => text !== null));
    wantsSolution &&= JSON.stringify(now) === JSON.stringify(written);
    written = now;
    apply();
  };

  toggle.addEventListener("click", () => {
    wantsSolution = !wantsSolution;
    apply();
  });
  widget.addEventListener("result", () => {
    for (const path of widget.result.called ?? spec.exercises) called.add(path);
    show();
  });
  work.addEventListener("change", follow, { signal });
  follow();
}
