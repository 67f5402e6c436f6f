// Keeps the reader's answers on the device.
import { config } from "../../lecture/config.js";
import { noteDone } from "../../lecture/progress.js";
import { answerKey, firstKey, noteSigns, refile } from "../../lecture/refiling.js";
import { Work } from "../../widget/editor/work.js";

/** @typedef {import("../../widget/editor/store.js").Store} Store */

/**
 * @param {import("./quiz.js").Quiz[]} quizzes
 * @param {Store} store
 */
export function keepAnswers(quizzes, store) {
  const tasks = config.work?.tasks.filter(({ kind }) => kind === "quiz") ?? [];
  refile(store, new Work(store), { ...config.work, tasks });
  for (const quiz of quizzes) {
    const own = tasks.filter(({ id }) => id === quiz.id); // a quiz in the notes has none
    quiz.addEventListener("deed", () => quiz.deed.request || noteSigns(store, own));
    keep(quiz, store);
  }
}

/**
 * @param {import("./quiz.js").Quiz} quiz
 * @param {Store} store
 */
function keep(quiz, store) {
  const filed = { kind: "quiz", lecture: config.name, id: quiz.id };
  const [key, first] = [answerKey(filed), firstKey(filed)];
  const restore = () => {
    const { given, isMarked } = store.record(key) ?? {};
    const kept = Array.isArray(given) ? given.map(String) : [];
    quiz.set({ given: kept, isMarked: kept.length > 0 && Boolean(isMarked) });
  };

  quiz.addEventListener("deed", () => {
    const { given, isMarked } = quiz.state;
    const answer = quiz.deed.request === "clear" ? null : JSON.stringify({ given, isMarked });
    store.write({ [key]: answer });
    if (quiz.verdict.state !== "todo" && !store.get(first)) store.write({ [first]: answer });
  });

  let { vote } = quiz.state;
  quiz.addEventListener("change", () => {
    if (vote !== quiz.state.vote) {
      // What is marked is the vote, and not what was ticked after it or on another day.
      const given = (quiz.state.vote ?? vote)?.typed ?? [];
      const cast = { given, isMarked: given.length > 0 };
      ({ vote } = quiz.state);
      if (!vote && cast.isMarked) store.write({ [key]: JSON.stringify(cast) });
      if (vote || cast.isMarked || quiz.element.closest(".present")) quiz.set(cast);
      else restore();
    }
    if (!vote && quiz.verdict.state === "passed") noteDone(store, "quiz", quiz.id);
  });
  restore();
}
