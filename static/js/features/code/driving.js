// Lets a widget run on the student's versions of the exercises that it calls, and says when it does.
import { create } from "../../shared/dom.js";
import { nameOf } from "../../widget/figure.js";
import { troubleWith } from "./trouble.js";
import { Whose } from "./whose.js";

/**
 * @param {import("../../widget/widget.js").Widget} widget
 * @param {import("./running.js").Page} page
 */
export function driveWidget(widget, page) {
  const { work, starters, say, language, withheld } = page;
  const { spec } = widget;
  const whose = Whose.over(widget);
  page.tasks.set(whose.key, whose);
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
    for (const path of result.called ?? []) called.add(path);
    const relevant = spec.exercises.filter((path) => called.has(path) || !result.called);
    const own = relevant.filter((path) => path in whose.written);
    const used = relevant.filter((path) => path in (result.attempts ?? {}));
    const rest = relevant.filter((path) => !used.includes(path));
    const invites = own.length === 0;
    const lacking = relevant.filter((path) => withheld.includes(path));
    const awaited = rest.filter((path) => lacking.includes(path));
    const wanted = create("span", {});
    const trouble = troubleWith(widget, used, page);
    if (trouble) {
      wanted.append(...sentence(trouble.english, [trouble.path]), ...trouble.more);
    } else if (awaited.length) {
      wanted.append(...sentence("Waiting for your {names}.", awaited));
    } else if (used.length) {
      wanted.append(...sentence("Drawn with your {names}.", used));
      wanted.append(...sentence("The solution stands in for {names}.", rest));
    } else if (invites) wanted.append(say("Drawn with the solution, until you write yours."));
    else wanted.append(say("Drawn with the solution."));
    const choice = say(whose.state.isSetAside ? "Use mine" : "Use the solution");
    whose.set({
      words: wanted.innerHTML,
      choice: invites || lacking.length > 0 ? "" : choice,
      presence: relevant.length ? "shown" : "blank",
      isYours: used.length > 0,
    });
  };
  const read = () => {
    const texts = spec.exercises.map((path) => [path, work.editOf(path) ?? starters.get(path)]);
    return Object.fromEntries(texts.filter(([, text]) => text !== undefined));
  };
  whose.follow(widget, work, read, show);
}
