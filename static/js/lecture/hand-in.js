// Shows what is done of one lecture, and writes that work to a file under the student's name.
import { all, create } from "../shared/dom.js";
import { writeWorkFile } from "../widget/editor/work-file.js";
import { answerKey } from "./refiling.js";

/**
 * @typedef {object} Spec as made by builder/site/tasks.py
 * @property {string} lecture
 * @property {string} title
 * @property {{id: string, path: string, edition: string}[]} exercises
 * @property {string[]} quizzes
 *
 * @typedef {import("../widget/editor/store.js").Store} Store
 * @typedef {import("../widget/editor/work.js").Work} Work
 * @typedef {import("../shared/words.js").Say} Say
 */

/** @type {(store: Store, work: Work, say: Say) => void} */
export function enableHandIn(store, work, say) {
  for (const button of all(document, "[data-hand-in]")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      work.followOtherTabs();
      /** @type {Spec} */
      const spec = JSON.parse(button.dataset.handIn ?? "");
      open(spec, rowsOf(spec, store, work, say), work, say);
    });
  }
}

/** @type {(spec: Spec, store: Store, work: Work, say: Say) => [string, string, boolean][]} */
function rowsOf({ lecture, exercises, quizzes }, store, work, say) {
  /** @type {[string, string, boolean][]} */
  const rows = exercises.map(({ id, path, edition }) => {
    const version = work.versionOf(path);
    const verdict = version?.draft === null && store.get(`verdict:${path}`);
    if (!version) return [id, say("not started"), false];
    if (verdict === `passed ${edition}`) return [id, say("passes its checks"), true];
    const hasFailed = verdict === `failed ${edition}`;
    return [id, hasFailed ? say("does not pass yet") : say("not checked as it stands"), false];
  });
  const answers = quizzes.map((id) => store.record(answerKey({ kind: "quiz", lecture, id })));
  const [count, total] = [answers.filter((answer) => answer?.isMarked).length, quizzes.length];
  const words = say("{count} of {total} answered", { count, total });
  return total ? [...rows, [say("Questions"), words, count === total]] : rows;
}

/** @type {(spec: Spec, rows: [string, string, boolean][], work: Work, say: Say) => void} */
function open(spec, rows, work, say) {
  const [dialog, form] = [create("dialog", { className: "hand-in" }), create("form", {})];
  const list = create("dl", {});
  for (const [name, words, isDone] of rows) {
    const state = create("dd", { textContent: words, className: isDone ? "done" : "" });
    list.append(create("dt", { textContent: name }), state);
  }
  const label = create("label", { textContent: say("Your name") });
  const field = { name: "student", required: true, maxLength: 100, pattern: ".*\\S.*" };
  const input = label.appendChild(create("input", { ...field, autocomplete: "name" }));
  const close = create("button", { type: "button", textContent: say("Close") });
  const save = create("button", { className: "primary", textContent: say("Save the file") });
  const outcome = create("p", { role: "status" });
  form.append(create("h2", { textContent: spec.title }), list, label, close, save, outcome);
  dialog.ariaLabel = say("Hand in");
  dialog.append(form);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = write(spec, input.value.trim(), work);
    const english = "Saved as {name}. Now upload it, or send it to your lecturer.";
    outcome.textContent = say(english, { name });
  });
  document.body.appendChild(dialog).showModal();
}

/** Returns the file's name. @type {(spec: Spec, student: string, work: Work) => string} */
function write({ lecture, exercises }, student, work) {
  const isOwn = (/** @type {string} */ key) => {
    const rest = key.slice(key.indexOf(":") + 1);
    const isOfLecture = rest.startsWith(`${lecture}:`) || rest.startsWith(`_cells/${lecture}/`);
    return isOfLecture || exercises.some(({ path }) => path === rest);
  };
  const entries = Object.entries(work.everything()).filter(([key]) => isOwn(key));
  const file = writeWorkFile(Object.fromEntries(entries), { student, lecture });
  const download = `${`${lecture} ${student}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")}.json`;
  create("a", { href: URL.createObjectURL(file), download }).click();
  return download;
}
