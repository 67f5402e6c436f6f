// Lets a widget run on the student's versions of the exercises that it calls, and says when it does.
import { create } from "../../shared/dom.js";
import { nameOf } from "../../widget/figure.js";
import { troubleWith } from "./trouble.js";

/**
 * @param {import("../../widget/widget.js").Widget} widget
 * @param {import("./main.js").Page} page
 */
export function driveWidget(widget, page) {
  const { work, starters, say, language } = page;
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
  /**
   * @param {string} english
   * @param {string[]} paths
   */
  const sentence = (english, paths) => {
    const [before, after] = say(english, { names: "\0" }).split("\0");
    const parts = new Intl.ListFormat(language).formatToParts(paths.map(nameOf));
    const names = parts.map(({ type, value }) =>
      type === "element" ? create("code", { textContent: value }) : value,
    );
    return paths.length ? [before, ...names, `${after} `] : [];
  };

  const show = () => {
    const { result } = widget;
    const relevant = spec.exercises.filter((path) => called.has(path) || !result.called);
    const own = relevant.filter((path) => path in written);
    const used = relevant.filter((path) => path in (result.attempts ?? {}));
    const rest = relevant.filter((path) => !used.includes(path));
    const invites = own.length === 0;
    const wanted = create("span", {});
    const trouble = troubleWith(widget, used, page);
    if (trouble) {
      wanted.append(...sentence(trouble.english, [trouble.path]), ...trouble.more);
    } else if (used.length) {
      wanted.append(...sentence("Drawn with your {names}.", used));
      wanted.append(...sentence("The solution stands in for {names}.", rest));
    } else if (invites) wanted.append(say("Drawn with the solution, until you write yours."));
    else wanted.append(say("Drawn with the solution."));
    if (words.textContent !== wanted.textContent) words.replaceChildren(wanted);
    toggle.textContent = say(wantsSolution ? "Use mine" : "Use the solution");
    toggle.hidden = invites;
    label.style.visibility = relevant.length ? "" : "hidden";
    element.toggleAttribute("data-yours", used.length > 0);
  };
  const apply = () => {
    const attempts = wantsSolution ? {} : written;
    const isSame = JSON.stringify(attempts) === JSON.stringify(widget.attempts ?? {});
    widget.attempts = attempts;
    if (!isSame) widget.act({ restart: true });
    show();
  };
  const follow = () => {
    const texts = spec.exercises.map((path) => [path, work.editOf(path) ?? starters.get(path)]);
    const now = Object.fromEntries(texts.filter(([, text]) => text !== undefined));
    wantsSolution &&= JSON.stringify(now) === JSON.stringify(written);
    written = now;
    apply();
  };

  toggle.addEventListener("click", () => {
    wantsSolution = !wantsSolution;
    apply();
  });
  widget.addEventListener("result", () => {
    for (const path of widget.result.called ?? []) called.add(path);
    show();
  });
  work.addEventListener("change", follow, { signal });
  follow();
}
