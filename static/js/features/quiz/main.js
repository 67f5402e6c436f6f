import { kindsOfTask } from "../../lecture/task.js";
import { all } from "../../shared/dom.js";
import { whenStarted } from "../started.js";
import { Quiz } from "./quiz.js";

kindsOfTask().quiz = Quiz;

whenStarted(async ({ config, store, tasks }) => {
  const { keepAnswers } = await import("./keeping.js"); // a handout has no configuration to read
  const quizzes = all(document, "form[data-quiz]").map((form) => new Quiz(form, config));
  keepAnswers(quizzes, store);
  for (const quiz of quizzes) if (quiz.element.closest(".sheet")) tasks.set(quiz.key, quiz);
});
