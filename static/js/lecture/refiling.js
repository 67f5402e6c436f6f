// Keeps a reader's work with its task when a redeploy changes the name that it is stored under.
import { keysOf } from "../widget/editor/work-keys.js";

/**
 * @typedef {import("../widget/editor/store.js").Store} Store
 * @typedef {import("../widget/editor/work.js").Work} Work
 *
 * @typedef {object} Filed where something is stored
 * @property {string} kind "cell", "quiz", "challenge" or "exercise"
 * @property {string} lecture
 * @property {string} id
 *
 * @typedef {Filed & {signs: string[], former: string[]}} Task
 *   Its signs, the surest first, are hashes of its text with what stands around it
 *
 * @typedef {object} Site as made by builder/site/tasks.py
 * @property {Task[]} tasks those of this page
 * @property {string[]} lectures
 * @property {string[]} exercises their paths
 */

const PLACES = 4; // the signs that hold in another lecture too

/** @param {Filed} filed */
const nameOf = ({ kind, lecture, id }) => `${lecture}:${kind}:${id}`;
/** @param {Filed} filed */
export const doneKey = (filed) => `done:${nameOf(filed)}`;
/** @param {Filed} filed */
export const answerKey = ({ lecture, id }) => `answer:${lecture}:${id}`;
/** @param {Filed} filed */
export const firstKey = ({ lecture, id }) => `first:${lecture}:${id}`;
/** @param {Filed} filed */
export const pathOf = ({ lecture, id }) => `_cells/${lecture}/${id}`;
/** @param {Filed} filed */
const signsKey = (filed) => `signs:${nameOf(filed)}`;

/**
 * Stores what lets the work on these tasks be followed. Only once, or two tabs might never agree.
 * @param {Store} store
 * @param {Task[]} tasks
 */
export function noteSigns(store, tasks) {
  for (const task of tasks.filter((task) => task.signs.length && !store.get(signsKey(task))))
    store.write({ [signsKey(task)]: task.signs.join(" ") });
}

/**
 * Moves what no task has to the task that it was done on. It replaces nothing.
 * @param {Store} store
 * @param {Work} work
 * @param {Site} site
 */
export function refile(store, work, { tasks, lectures }) {
  const stored = filedIn(store, work);
  const wanted = new Set(tasks.map(nameOf));
  const claims = [...stored.values()]
    .filter((filed) => !wanted.has(nameOf(filed)))
    .flatMap((filed) =>
      tasks
        .filter(({ lecture }) => lecture === filed.lecture || !lectures.includes(filed.lecture))
        .map((task) => ({ filed, task, doubt: doubtOf(store, filed, task) })),
    )
    .filter(({ doubt }) => doubt >= 0)
    .sort((a, b) => a.doubt - b.doubt);

  const settled = new Set();
  for (const { filed, task } of claims) {
    if (settled.has(filed)) continue;
    settled.add(filed);
    if (task.kind !== "cell" && stored.has(nameOf(task))) continue;
    const changes = task.kind === "cell" ? movedCell(work, filed, task) : moved(store, filed, task);
    store.write({ ...changes, [signsKey(filed)]: null });
    stored.set(nameOf(task), task);
  }
  const worked = tasks.filter((task) => stored.has(nameOf(task)));
  noteSigns(store, worked);
}

/**
 * The paths of work on exercises that the site no longer has.
 * @param {Work} work
 * @param {Site} site
 */
export const strayExercises = (work, { exercises }) =>
  work.paths().filter((path) => path.endsWith(">") && !exercises.includes(path));

/**
 * Everything that has work, by its name.
 * @param {Store} store
 * @param {Work} work
 * @returns {Map<string, Filed>}
 */
export function filedIn(store, work) {
  const patterns = /** @type {const} */ ([
    ["cell", /^_cells\/(?<lecture>.*)\/(?<id>.*)/],
    ["quiz", /^answer:(?<lecture>.*?):(?<id>.*)/],
    ["", /^done:(?<lecture>.*?):(?<kind>\w+):(?<id>.*)/],
  ]);
  const found = [...work.paths(), ...store.keys()].flatMap((key) =>
    patterns.flatMap(([kind, pattern]) => {
      const parts = key.match(pattern)?.groups;
      return parts ? /** @type {Filed} */ ({ kind, ...parts }) : [];
    }),
  );
  return new Map(found.map((filed) => [nameOf(filed), filed]));
}

/**
 * 0 if it is surely that task's, and -1 if there is no sign that it is.
 * @param {Store} store
 * @param {Filed} filed
 * @param {Task} task
 */
function doubtOf(store, filed, task) {
  if (filed.kind !== task.kind) return -1;
  const noted = store.get(signsKey(filed))?.split(" ");
  if (!noted) return task.former.indexOf(filed.id);
  const signs = task.signs.slice(0, task.lecture === filed.lecture ? undefined : PLACES);
  return signs.findIndex((sign) => sign && noted.includes(sign));
}

/**
 * @param {Store} store
 * @param {Filed} from
 * @param {Filed} to
 */
function moved(store, from, to) {
  const keys = from.kind === "quiz" ? [doneKey, answerKey, firstKey] : [doneKey];
  const changes = keys.map((key) => ({ [key(from)]: null, [key(to)]: store.get(key(from)) }));
  return Object.assign({}, ...changes);
}

/**
 * With its earlier versions. It becomes one of those if the cell has a version in use.
 * @param {Work} work
 * @param {Filed} from
 * @param {Filed} to
 */
function movedCell(work, from, to) {
  const [old, path] = [pathOf(from), pathOf(to)];
  const earlier = work
    .kept()
    .filter(({ files }) => old in files)
    .map(({ files: { [old]: version, ...others }, ...kept }) => ({
      [`kept:${kept.id}`]: JSON.stringify({ ...kept, files: { ...others, [path]: version } }),
    }));
  const version = work.versionOf(old);
  const placed = work.versionOf(path) ? work.offering(path, version) : keysOf(path, version);
  return Object.assign(keysOf(old, null), placed, ...earlier);
}
