// Cells and exercises, and the figures that run on a student's code.
import { enableHandIn } from "../../lecture/hand-in.js";
import { strayExercises } from "../../lecture/refiling.js";
import { all } from "../../shared/dom.js";
import { translator } from "../../shared/words.js";
import { whenStarted } from "../started.js";
import { enableCells } from "./cells.js";
import { driveWidget } from "./driving.js";
import { Exercise } from "./exercise.js";
import { enableHelp } from "./help.js";
import { offerOrphans } from "./orphans.js";

/**
 * @typedef {object} Programs as made by builder/site/programs.py
 * @property {Record<string, import("./exercise.js").Spec>} exercises by id
 * @property {import("./cells.js").Spec} cells
 *
 * @typedef {object} Page what every part of this feature is handed
 * @property {import("../../python/python.js").Python} python
 * @property {import("../../widget/editor/work.js").Work} work
 * @property {import("../../widget/editor/store.js").Store} store
 * @property {import("../../shared/words.js").Say} say
 * @property {Map<string, string>} starters by path, those checked unchanged, which `work` does not keep
 * @property {import("../../lecture/config.js").Config["pieces"]} pieces
 * @property {string[]} withheld the paths of the exercises that have no solution here
 * @property {string} language
 * @property {string} editor the address of its script
 */

whenStarted(({ config, python, store, widgets, workshop }) => {
  const say = translator(config.words);
  const exercises = all(document, "[data-exercise]");
  for (const element of exercises) enableHelp(element, say);
  if (!python || !workshop) return;

  const { language, pieces, withheld } = config;
  /** @type {Programs | null} */
  const programs = config.programs;
  const editor = `${config.assets}/pizarra/editor.js`;
  const [{ work }, starters] = [workshop, new Map()];
  const page = { python, work, store, say, language, editor, starters, pieces, withheld };
  enableHandIn(store, work, say);
  for (const widget of widgets.values())
    if (widget.spec.exercises.length) driveWidget(widget, page);
  if (!programs) return;
  for (const element of exercises) {
    const id = element.dataset.exercise ?? "";
    new Exercise(element, programs.exercises[id], page);
  }
  const paths = Object.values(programs.exercises).map(({ path }) => path);
  offerOrphans(work, strayExercises(work, config.work), paths, 0.5);
  enableCells(programs.cells, config.name, config.work, widgets.values(), page);
});
