import { all } from "../../shared/dom.js";
import { whenStarted } from "../started.js";

whenStarted(async ({ store }) => {
  const { Quiz } = await import("./quiz.js"); // not before: a handout has no configuration to read
  for (const form of all(document, "form[data-quiz]")) new Quiz(form, store);
});
