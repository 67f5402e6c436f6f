// Each widget's "see the Python" button. The editor itself is loaded when first asked for.
import { config, say } from "../config.js";
import { one } from "../dom.js";
import { importLazily } from "../lazy.js";
import { describe, firstConcern } from "./concerns.js";
import { isEdited, work } from "./edits.js";
import { preferSavedFiles } from "./preview.js";

/**
 * @param {import("../runner.js").Runner[]} runners
 * @param {import("../files.js").Files} files
 */
export function enableEditing(runners, files) {
  let compared = false;
  const compareWithPublished = async () => {
    work.published = await files.sources();
    if (compared) return;
    compared = true;
    if (config.preview) preferSavedFiles();
    for (const { widget } of runners) mark(widget);
  };
  // A failed download is the runner's to report. Its next result is the time to try again.
  const compareOnce = () => compared || compareWithPublished().catch(() => {});
  if (config.preview || work.paths().length) compareOnce();

  /** @type {Promise<import("./editor.js").Editor> | undefined} */
  let editor;
  const load = async () => {
    const [{ Editor }, library] = await Promise.all([
      importLazily("./editor/editor.js"),
      importLazily("../vendor/editor.js"),
      compareWithPublished(),
    ]);
    return new Editor(library);
  };
  for (const runner of runners) {
    const { widget } = runner;
    followEdits(runner);
    widget.addEventListener("result", () => widget.result.frame && compareOnce());
    one(widget.element, "[data-action=code]").addEventListener("click", async () => {
      editor ??= load();
      try {
        (await editor).open(widget, () => runner.restart());
      } catch (error) {
        editor = undefined;
        const values = { name: "editor.js", reason: /** @type {Error} */ (error).message };
        widget.refuse(say("Could not download {name} ({reason})", values));
      }
    });
  }
}

/**
 * Draws a widget again whenever its code changes, from whichever widget or tab.
 * @param {import("../runner.js").Runner} runner
 */
function followEdits(runner) {
  const edits = () => runner.widget.spec.sources.map((path) => work.editOf(path));
  let drawn = edits();
  mark(runner.widget);
  work.addEventListener("change", () => {
    mark(runner.widget);
    if (edits().every((edit, index) => edit === drawn[index])) return;
    drawn = edits();
    runner.restart();
  });
}

/** @param {import("../widget.js").Widget} widget */
function mark(widget) {
  const [edited, concern] = [isEdited(widget), firstConcern(widget)?.concern];
  const unsaved = !work.isSaved && (edited || concern);
  const label = unsaved ? say("not saved") : describe(edited, concern);
  const button = one(widget.element, "[data-action=code]");
  widget.element.toggleAttribute("data-edited", edited);
  button.dataset.work = unsaved ? "unsaved" : (concern ?? (edited ? "edited" : "none"));
  button.setAttribute("aria-description", label);
  one(button, ".if-edited").textContent = label.replace(", ", ",\n");
}
