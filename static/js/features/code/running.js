// Joins a lecture's cells, exercises and figures to the student's work and to Python.
import { enableHandIn } from "../../lecture/hand-in.js";
import { strayExercises } from "../../lecture/refiling.js";
import { translator } from "../../shared/words.js";
import { enableCells } from "./cells.js";
import { driveWidget } from "./driving.js";
import { Exercise } from "./exercise.js";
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
 * @property {import("../../lecture/task.js").Tasks} tasks
 */

/** @param {typeof pizarra} lecture */
export function enableRunning({ config, python, store, widgets, workshop, tasks }) {
  if (!python || !workshop) return;
  const { language, pieces, withheld } = config;
  /** @type {Programs | null} */
  const programs = config.programs;
  const [{ work }, starters, say] = [workshop, new Map(), translator(config.words)];
  const page = { python, work, store, say, language, tasks, starters, pieces, withheld };
  enableHandIn(store, work, say);
  for (const widget of widgets.values())
    if (widget.spec.exercises.length) driveWidget(widget, page);
  if (!programs) return;
  for (const [id, spec] of Object.entries(programs.exercises)) {
    const program = /** @type {import("./program.js").Program} */ (tasks.get(`exercise ${id}`));
    if (program) new Exercise(program, spec, page);
  }
  const paths = Object.values(programs.exercises).map(({ path }) => path);
  offerOrphans(work, strayExercises(work, config.work), paths, 0.5);
  enableCells(programs.cells, config.name, config.work, widgets.values(), page);
}
